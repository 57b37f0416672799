"""A person's own mutate, crossover, distance and select. See docs/how-to/write-your-own-operators.md."""

from .loading import AnyOperators, Operators, load_operators, operators_from_source

__all__ = ["AnyOperators", "Operators", "load_operators", "operators_from_source"]
