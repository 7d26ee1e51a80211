"""Who is here, and the lobby's talk."""
