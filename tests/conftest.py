"""Settings for all tests."""

import gc
import signal

from hypothesis import settings

pytest_plugins = ["support.fixtures"]

# The same examples on every run, and no failure just because the machine is busy.
settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")

# A shell's background job ignores Ctrl-C, and so would the commands that tests start and interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_finish():
    """The garbage collector need not go through all that has been imported, again and again."""
    gc.freeze()
