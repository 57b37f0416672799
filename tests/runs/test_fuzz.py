import json
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.skipif(sys.platform != "linux", reason="the cap on memory is Linux's")
def test_bent_files_individuals_links_and_settings_are_refused_clearly_or_work():
    command = [sys.executable, Path(__file__).with_name("fuzz.py"), "1", "640"]
    result = subprocess.run(command, capture_output=True, text=True, timeout=300, check=True)
    tally = json.loads(result.stdout)
    assert (tally.get("failed"), result.stderr) == (None, "")
    for case in ("file_bytes", "file_parts", "forged_genes", "individual", "link", "settings", "odd_value"):
        assert tally[f"{case} refused"] > 20
    assert min(tally["file_parts accepted"], tally["odd_value accepted"]) > 5
