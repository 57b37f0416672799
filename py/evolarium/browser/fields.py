"""Reads what a person types into a widget, by the same rules as a setting."""

from evolarium.browser.rpc import exposed
from evolarium.settings import Setting, Value


@exposed
def number(text: str, low: float | None = None, high: float | None = None, whole: bool = False) -> Value:
    """The number that the text means, or an InputError that says what is wrong with it."""
    return Setting("", "", low, high, key="This", type="int" if whole else "float", default=0).read(text)
