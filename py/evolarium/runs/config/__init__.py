"""A world's settings: which there are, their defaults, and how given values are checked."""
