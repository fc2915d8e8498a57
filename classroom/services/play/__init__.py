"""A child's action, and where it leads. Nothing else writes places or matches."""
