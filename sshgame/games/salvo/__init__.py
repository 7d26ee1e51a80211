"""Salvo."""
