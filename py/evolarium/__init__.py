"""Evolarium: neuroevolution to watch, understand and experiment with."""

__version__ = "0.2.0"
