"""Who may see whom, and the blocks, mutes and bans that decide it."""
