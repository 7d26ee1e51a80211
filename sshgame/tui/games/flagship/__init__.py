"""Flagship on screen."""
