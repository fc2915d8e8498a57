"""Serving the app: Granian's set-up, the lanes and request bodies."""
