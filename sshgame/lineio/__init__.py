"""What the two line front ends share: lines in, lines out, and the loop between them."""
