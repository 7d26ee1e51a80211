"""One file for each feature, with its requests and messages. Each is found by itself."""
