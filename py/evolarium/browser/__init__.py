"""What the page may call. `rpc` takes the calls; the other modules offer `@exposed` functions."""
