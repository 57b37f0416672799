"""Evolarium: neuroevolution to watch, understand and experiment with."""

__version__ = "0.1.0"
