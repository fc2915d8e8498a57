"""Reading the tries back."""
