"""What the page may call. `door` is the way in; every other module here offers `@exposed` functions."""
