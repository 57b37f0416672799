"""Makes the files in site/data. To add one, add `make_NAME.py` with a docstring and a function `make()`."""
