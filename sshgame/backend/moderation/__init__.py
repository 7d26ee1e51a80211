"""Bans and kicks, and whom the operator means by them."""
