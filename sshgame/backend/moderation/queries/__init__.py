"""Bans, reports, and what the operator looks up."""
