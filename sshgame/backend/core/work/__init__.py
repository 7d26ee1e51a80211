"""Work has an owner: it is counted, takes its turn fairly, and is cancelled when the owner goes."""
