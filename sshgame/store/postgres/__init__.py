"""The PostgreSQL store. Its driver is optional, so import these modules only when needed."""
