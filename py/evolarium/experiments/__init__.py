"""Many runs: compare, search, reproduce. docs/how-to/compare-and-search.md is the manual."""
