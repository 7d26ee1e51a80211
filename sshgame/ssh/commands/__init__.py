"""What a client asks for once logged in: reading the command, and running its front end."""
