"""Every command and page, through every way in, on an empty store and on a big one."""
