import os
import subprocess
import sys
from pathlib import Path

BUILD = Path(__file__).parents[1] / "build.py"


def build(*arguments, **environment):
    command = [sys.executable, BUILD, *arguments]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)


def test_a_missing_prerequisite_gets_one_line(tmp_path):
    done = build("serve", PATH=str(tmp_path))
    assert (done.returncode, done.stderr) == (1, "npm is missing. Install Node.js 20 or later, with npm.\n")


def test_an_unknown_job_lists_the_jobs():
    done = build("srve")
    assert done.returncode == 2
    assert "serve, build, test, bench, data" in done.stderr
