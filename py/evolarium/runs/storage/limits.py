"""How large a run may be. The same figures hold when it is written and when it is read."""

MEGABYTE = 1_000_000
MAX_GENERATIONS = 1_000_000
MAX_EDITS = 1000
"""Of mid-run changes of settings, and of interventions."""
MAX_NAME_LENGTH = 200
MAX_GENES_BYTES = 60 * MEGABYTE
"""Of a population of founders. It leaves room to grow within MAX_PART_BYTES."""
MAX_SPECIMEN_BYTES = 2 * MEGABYTE
"""Of one individual, and of all those that are put into one run."""
MAX_HEADER_BYTES = 10 * MEGABYTE
MAX_PART_BYTES = 100 * MEGABYTE
MAX_RUN_BYTES = 250 * MEGABYTE
"""A run stops here, while it still fits in a file."""
MAX_FILE_BYTES = 400 * MEGABYTE
MAX_LINK_LENGTH = 500_000


def megabytes(size: int) -> str:
    return f"{size / MEGABYTE:,.0f} MB"
