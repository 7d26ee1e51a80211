"""Sentences that every front end shares."""

KEY_BENEFITS = "With an SSH key (run ssh-keygen) you keep a name, ratings and history."
