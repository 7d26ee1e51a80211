"""`--workers N`: a supervisor, and the server processes that it keeps running."""
