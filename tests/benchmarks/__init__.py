"""Measurements of speed and learning, run by `python build.py bench`. Each is a file bench_NAME.py."""
