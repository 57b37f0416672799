"""Makes the data that ships with the site. With no name, lists what it can make."""

import argparse
import importlib
from functools import partial
from pathlib import Path

from benchmarks.seeds import JOURNAL
from shipped import showcases


def makers():
    """By name: a line about it, and the function that makes it."""
    found = {}
    for path in showcases.SPECS:
        found[path.stem] = f"The individuals and the recording of {path.name}.", partial(showcases.make, path)
    for path in sorted(Path(__file__).parent.glob("make_*.py")):
        module = importlib.import_module(f"shipped.{path.stem}")
        found[path.stem.removeprefix("make_")] = module.__doc__.splitlines()[0], module.make
    return found


def main(arguments=None):
    known = makers()
    parser = argparse.ArgumentParser(prog="python build.py data", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(known))
    parser.add_argument("--resume", action="store_true", help="keep the runs that the last command finished")
    options = parser.parse_args(arguments)
    if unknown := [name for name in options.names if name not in known]:
        parser.error(f"there is no data {unknown[0]!r}. Choose from: {', '.join(known)}")
    if not options.names:
        for name, (about, _) in known.items():
            print(f"{name:16}{about}")
    elif not options.resume:
        JOURNAL.unlink(missing_ok=True)
    for name in options.names:
        known[name][1]()


if __name__ == "__main__":
    main()
