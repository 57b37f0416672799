"""The ecosystem chapter."""
