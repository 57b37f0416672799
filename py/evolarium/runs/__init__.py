"""A Run (world + genome kind + strategy + seed), its history, its file, and its champion's export."""
