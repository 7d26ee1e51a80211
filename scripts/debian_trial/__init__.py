"""Following the manual on a throwaway Debian."""
