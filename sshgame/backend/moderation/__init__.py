"""Players' reports, the operator's bans and kicks, and whom the operator means by them."""
