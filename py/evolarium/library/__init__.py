"""What `import evolarium` offers: a thin front on `Run`. docs/reference/library.md is its manual."""
