"""Each child's own level: the path, where a child is on it, and what they are asked next."""
