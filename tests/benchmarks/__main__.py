"""Runs benchmarks and prints each one's figures beside their targets. Exits 1 if a target is missed."""

import argparse
import importlib
import os
import platform
import re
import sys
import time
from pathlib import Path

from rich import box, print
from rich.markup import escape
from rich.table import Table

from benchmarks.harness import Bench
from benchmarks.seeds import JOURNAL

QUICK_SECONDS = 60


def load(name):
    return importlib.import_module(f"benchmarks.bench_{name}")


def hardware():
    cpuinfo = Path("/proc/cpuinfo")
    model = cpuinfo.exists() and re.search(r"model name\s*: (.*)", cpuinfo.read_text())
    processor = model[1] if model else platform.processor() or platform.machine()
    return f"{processor}, {os.cpu_count()} cores, {platform.system()}, Python {platform.python_version()}"


def print_catalogue(names):
    table = Table("Benchmark", "About", "Measures", box=box.SIMPLE_HEAD)
    for name in names:
        module = load(name)
        duration = f"{module.SECONDS} s" if module.SECONDS < 120 else f"{module.SECONDS / 60:.0f} min"
        table.add_row(name, duration, escape(module.__doc__.splitlines()[0]))
    print(table)
    print(f"Running those of at most {QUICK_SECONDS} s. Name others, or pass --all.\n")


def run(name):
    """Print one benchmark's table, and return whether it met all its targets."""
    module = load(name)
    print(f"[bold]{name}[/]: {escape(module.__doc__.splitlines()[0])}")
    start = time.monotonic()
    with Bench() as bench:
        rows = list(module.measure(bench))
    table = Table("Figure", "Measured", "Target", "", box=box.SIMPLE_HEAD)
    verdicts = {True: "[green]met", False: "[red]MISSED", None: ""}
    for row in rows:
        table.add_row(escape(row.name), escape(row.figure), row.target, verdicts[row.met])
    print(table)
    browser = f", Chromium {bench.browser_version}" if bench.browser_version else ""
    print(escape(f"{hardware()}{browser}. Took {time.monotonic() - start:.0f} s.\n"))
    return all(row.met is not False for row in rows)


def main():
    known = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))
    parser = argparse.ArgumentParser(prog="python build.py bench", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(known))
    parser.add_argument("--all", action="store_true", help="run every benchmark, the long ones too")
    parser.add_argument("--resume", action="store_true", help="keep the runs that the last command finished")
    arguments = parser.parse_args()
    groups = {"chapters": [name for name in known if name.startswith("chapter_")]}
    for name in arguments.names:
        if name not in [*known, *groups]:
            parser.error(f"there is no benchmark {name!r}. Choose from: {', '.join([*known, *groups])}")
    names = known if arguments.all else [one for name in arguments.names for one in groups.get(name, [name])]
    if not names:
        print_catalogue(known)
        names = [name for name in known if load(name).SECONDS <= QUICK_SECONDS]
    if not arguments.resume:
        JOURNAL.unlink(missing_ok=True)
    results = [run(name) for name in names]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
