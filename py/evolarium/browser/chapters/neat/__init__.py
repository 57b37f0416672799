"""The NEAT chapter."""
