"""Fitting the process to thousands of connections on one event loop."""

import gc
import resource
import sys
from contextlib import suppress

# macOS reports no hard limit, and yet refuses a soft one above its own maximum.
DESCRIPTOR_LIMITS = (1 << 20, 1 << 16, 10_240)


def raise_descriptor_limit() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for most in DESCRIPTOR_LIMITS:
        wanted = most if hard == resource.RLIM_INFINITY else min(most, hard)
        if wanted <= soft or soft == resource.RLIM_INFINITY:
            return
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            return


def tune_interpreter() -> None:
    """Call once everything that lasts has been imported and built."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(10_000, 10, 100)
    # The store's threads give up the interpreter at each statement, and wait this long for it.
    sys.setswitchinterval(0.0005)
