"""Doing things from the operator's shell as the service would: its user, variables and sandbox."""
