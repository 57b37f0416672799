"""The one error that is a person's to mend, not the program's."""


class InputError(ValueError):
    """A bad setting, file or request. The message names the cause; `key` is the setting at fault, if any."""

    def __init__(self, message: str, key: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.key = key
