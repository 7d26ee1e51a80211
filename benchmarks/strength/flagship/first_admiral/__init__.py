"""The admiral of the first release, kept unchanged as an opponent. It looks one reply ahead."""
