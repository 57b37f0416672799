"""Folders as plain values: a mapping from relative path to bytes, to hash, zip or write."""

import fnmatch
import hashlib
import io
import zipfile
import zlib
from pathlib import Path

Files = dict[str, bytes]

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the site inside the package; a checkout has it beside py/.
SITE = PACKAGE / "site" if (PACKAGE / "site").is_dir() else PACKAGE.parents[1] / "site"
EXAMPLES = SITE.with_name("examples")


def read_folder(folder: Path) -> Files:
    """Every file below `folder`, but for hidden files and Python's caches."""
    paths = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
    return {
        name: paths[name].read_bytes()
        for name in sorted(paths)
        if not any(part.startswith(".") or part == "__pycache__" for part in name.split("/"))
    }


def source_files(site: Path) -> Files:
    """Every file in the site's own folders."""
    folders = [path for path in sorted(site.iterdir()) if path.is_dir() and path.name != "node_modules"]
    return {name: data for path in folders for name, data in under(path.name, read_folder(path)).items()}


def write_folder(folder: Path, files: Files) -> None:
    for name, data in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)


def under(prefix: str, files: Files) -> Files:
    return {f"{prefix}/{name}": data for name, data in files.items()}


def digest(files: Files) -> str:
    """A SHA-256 of the names and the contents."""
    total = hashlib.sha256()
    for name in sorted(files):
        total.update(name.encode() + b"\0" + hashlib.sha256(files[name]).digest())
    return total.hexdigest()


def zipped(files: Files, method: int = zipfile.ZIP_DEFLATED) -> bytes:
    """A zip file with no dates in it, so that the same files always get the same address."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], method)
    return buffer.getvalue()


def zipped_whole(files: Files) -> bytes:
    """Compressed whole, by zlib, many small files take less room than compressed one by one."""
    return zlib.compress(zipped(files, zipfile.ZIP_STORED), 9)


def unzipped(path: Path, pattern: str = "*") -> Files:
    with zipfile.ZipFile(path) as archive:
        names = fnmatch.filter(archive.namelist(), pattern)
        return {name: archive.read(name) for name in names if not name.endswith("/")}
