"""Every screen. docs/programming.md shows how to write one."""
