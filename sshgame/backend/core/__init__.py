"""What every feature stands on: the database, time, background tasks, errors and limits."""
