"""The SQL that both databases run: a module for each noun, with a row type for its table."""
