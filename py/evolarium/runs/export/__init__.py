"""What leaves a run: its champion, a table of its history, and links."""
