"""An honest match beside misbehaving clients, on a server of its own under a memory cap."""
