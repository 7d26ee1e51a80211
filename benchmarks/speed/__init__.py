"""Speed and memory of the real server, over real SSH. See benchmarks/README.md."""
