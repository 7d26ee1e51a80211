"""The way in for clients that speak SSH to this server itself."""
