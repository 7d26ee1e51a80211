"""A match as immutable values. Nothing here touches the database or the event loop."""
