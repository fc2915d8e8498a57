"""The solver's process, and how to ask it."""
