"""Setting up lessons, and running them."""
