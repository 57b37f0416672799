"""Calls for the sandbox alone, where a person's own code runs. Other workers lack these files."""
