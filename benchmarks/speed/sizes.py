"""Trying a part at a fraction of its size."""

divisor = 1


def scaled(full_size: int) -> int:
    return full_size // divisor
