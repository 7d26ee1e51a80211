"""Every screen. docs/screens.md shows how to write one."""
