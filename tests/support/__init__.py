"""What tests and benchmarks share: the built site, Chromium, and a way into Python in a worker."""
