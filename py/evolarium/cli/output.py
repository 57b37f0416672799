"""Writing a result to the file that `--out` or `--csv` names. Nothing else that a person has is replaced."""

import os
from pathlib import Path

from evolarium.errors import InputError
from evolarium.experiments.journal import opens_with
from evolarium.runs.storage.atomic import replacing


def check_output(path: Path, option: str, opening: bytes) -> None:
    """Refuse a file that cannot be written, or holds anything but an earlier result that opens like this."""
    if path.is_file() and path.stat().st_size and not opens_with(path, opening):
        raise InputError(f"{path} already holds something else; delete it or choose another {option}")
    existed = os.path.lexists(path)
    path.open("ab").close()
    if not existed:
        path.unlink(missing_ok=True)


def write_output(path: Path, content: bytes) -> None:
    if path.exists() and not path.is_file():  # Such as /dev/stdout.
        path.write_bytes(content)
        return
    with replacing(path.resolve()) as file:
        file.write(content)
