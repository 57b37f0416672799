"""A module a genome kind: `brain.kind` names one of these."""
