"""The daily puzzle in lines of text."""
