"""The volleyball chapter."""
