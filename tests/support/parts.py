"""Taking a run file apart and putting it together again, as a stranger's program might."""

import io
import json
import zipfile

from evolarium.runs.storage.stored import HEADER


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(parts, method=zipfile.ZIP_STORED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return content.getvalue()


def with_header(content, edit=None, **fields):
    """The file with these fields in its header, and after `edit(recipe)`."""
    parts = unzipped(content)
    header = json.loads(parts[HEADER]) | fields
    if edit:
        edit(header["recipe"])
    return zipped(parts | {HEADER: json.dumps(header)})
