import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from evolarium.publish import build_site
from evolarium.publish.files import read_folder
from support.docs import FENCED

ROOT = Path(__file__).parents[2]


def test_the_wheel_alone_runs_the_readmes_example_and_builds_the_same_site_as_the_checkout(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert [name for name in wheel.namelist() if "node_modules" in name] == []
        wheel.extractall(tmp_path / "installed")
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "installed")}
    example = FENCED.search((ROOT / "README.md").read_text("utf-8"))[2]
    (tmp_path / "example.py").write_text(f"{example}assert 'installed' in evolarium.__file__ and run.solved")
    printed = subprocess.check_output([sys.executable, "example.py"], cwd=tmp_path, env=environment)
    assert json.loads(printed) == [pytest.approx(0.4, abs=0.05)]
    script = (
        "from evolarium import cli; assert 'installed' in cli.__file__; cli.main(['build', '--out', 'a'])"
    )
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=environment, check=True)
    build_site(tmp_path / "b")
    assert read_folder(tmp_path / "a") == read_folder(tmp_path / "b")
