"""Changing an account: signing up, its name, its keys, a guest's return, and erasure."""
