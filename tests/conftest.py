"""Settings for all tests."""

from hypothesis import settings

# The same examples on every run, and no failure just because the machine is busy.
settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")
