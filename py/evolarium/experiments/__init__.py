"""Many runs: compare, search, reproduce. docs/experiments.md is the manual."""
