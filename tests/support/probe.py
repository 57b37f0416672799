"""A module that only the site of the tests has. It runs their Python inside the worker."""

import hashlib
import importlib
import sys
import tempfile
from pathlib import Path
from typing import Any

from evolarium.browser.rpc import exposed

FOLDER = Path(tempfile.mkdtemp())
sys.path.append(str(FOLDER))


@exposed
def call(source: str, function: str, keywords: dict[str, Any]):
    """Import `source`, once, and call one of its functions. It is a real file, so it may define kernels."""
    name = f"probe_{hashlib.sha256(source.encode()).hexdigest()[:12]}"
    if name not in sys.modules:
        (FOLDER / f"{name}.py").write_text(source, "utf-8")
        importlib.invalidate_caches()
    return getattr(importlib.import_module(name), function)(**keywords)
