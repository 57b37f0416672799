"""The errors that are a person's to mend, not the program's."""

from importlib import import_module
from typing import Any


class InputError(ValueError):
    """A bad setting, file or request. The message names the cause; `key` is the setting at fault, if any."""

    def __init__(self, message: str, key: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.key = key


class RunEnded(InputError):
    """A world can go no further as it is, as when every creature has died. The run so far is whole."""


def optional_module(name: str, extra: str) -> Any:
    """A module that comes with one of the package's extras."""
    try:
        return import_module(name)
    except ModuleNotFoundError as error:
        package = name.partition(".")[0]
        if (error.name or "").partition(".")[0] != package:
            raise
        raise InputError(
            f"this needs {package}: pip install {package}, or the extra evolarium[{extra}]"
        ) from None


class keeping:
    """For the library's calls. An error carries the run so far, and bad input shows few of our own frames."""

    def __init__(self, run: Any = None) -> None:
        self._run = run

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: Any, _frames: object) -> None:
        run = self._run
        if isinstance(error, Exception) and run and run.generation and not hasattr(error, "run"):
            vars(error)["run"] = run
            error.add_note(
                f"The run is kept, to generation {run.generation}, as this error's `run`: "
                "in a notebook, sys.last_value.run"
            )
        if isinstance(error, InputError):
            raise error.with_traceback(None)


class ScriptError(InputError):
    """A fault in a person's Python."""

    def __init__(self, file: str, line: int | None, cause: str) -> None:
        super().__init__(f"{file}, line {line}: {cause}" if line else f"{file}: {cause}")
        self.file, self.line, self.cause = file, line, cause

    def __reduce__(self) -> tuple[Any, ...]:
        return ScriptError, (self.file, self.line, self.cause)
