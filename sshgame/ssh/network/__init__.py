"""Sockets, before anything is known of what they carry: listening, addresses and pacing."""
