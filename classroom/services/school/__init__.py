"""Classes and their children."""
