"""The host key, players' public keys, and which of them may come in."""
