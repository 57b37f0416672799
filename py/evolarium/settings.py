"""Typed settings. Validation, form controls, links, command options and the reference derive from them."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from numbers import Integral, Real
from typing import Any, ClassVar, Literal, NamedTuple, NoReturn, TypeVar, get_args, get_origin, get_type_hints

import msgspec

from .errors import InputError

Points = tuple[tuple[float, float], ...]
Links = tuple[tuple[int, int], ...]
Value = bool | int | float | str | tuple[int, ...] | Points
LISTS: Mapping[Any, Any] = {tuple[int, ...]: "ints", Points: "points", Links: "links"}
"""The names of the types of setting that hold a list."""
BETWEEN_PAIRS = re.compile(r"[\])]\s*,?\s*[\[(]|;|(?<=[\d.])\s+(?=[-+\d.\N{MINUS SIGN}])")
TRUTHS = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)
NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d{1,3})?", re.ASCII)
GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?", re.ASCII)
AMBIGUOUS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
"""1,500 and 1.500 are each a fraction in some countries, and thousands in others."""


def typed(value: Value) -> str:
    """A value as a person would type it."""
    if isinstance(value, tuple):
        items: Any = value
        if items and isinstance(items[0], list | tuple):
            return " ".join(",".join(str(number).removesuffix(".0") for number in pair) for pair in items)
        return ",".join(map(str, items)) or "none"
    return str(value).lower() if isinstance(value, bool) else str(value)


class Condition(NamedTuple):
    """The key has one of these values or, given none, is neither 0 nor false. Or else `otherwise` holds."""

    key: str
    values: tuple[Value, ...]
    otherwise: tuple[Condition, ...] = ()


class About(msgspec.Struct, frozen=True):
    """What a field of a Section says of itself: `rate: Annotated[float, About("Rate", "...", 0, 1)] = 0.1`.

    `live` is whether it may change during a run. `when` holds the conditions under which it has an effect.
    `training_only` marks a world's setting that does not bear on how a finished individual is scored.
    `choice_labels` are what a menu shows for the choices, in their order, if their own names would mislead.
    `or_measure` adds the world's measures to the choices.
    `most` is the longest that a list can be. `low` and `high` hold for each number in it.
    """

    label: str
    help: str
    low: float | None = None
    high: float | None = None
    unit: str = ""
    live: bool = True
    training_only: bool = False
    when: tuple[Condition, ...] = ()
    choice_labels: tuple[str, ...] = ()
    or_measure: bool = False
    most: int = 8


def when(key: str, *values: Value, otherwise: tuple[Condition, ...] = ()) -> tuple[Condition, ...]:
    """A condition for `About`. Adding two gives both."""
    return (Condition(key, values, otherwise),)


class Range(msgspec.Struct, frozen=True):
    """The values of a number that can take effect, given the other settings.

    A person's value outside it is refused, a default moves to its nearer end, and a slider spans it.
    `reason` names the cause and the way out. It ends the message "KEY must be at most 5, not 25: REASON".
    """

    key: str
    reason: str
    low: float = -math.inf
    high: float = math.inf

    def nearest(self, value: float) -> float:
        return max(self.low, min(self.high, value))

    def allows(self, value: float) -> bool:
        return self.nearest(value) == value

    def refusal(self, value: float) -> InputError:
        bound = f"at least {self.low:.10g}" if value < self.low else f"at most {self.high:.10g}"
        return InputError(f"{self.key} must be {bound}, not {value:.10g}: {self.reason}", self.key)


class Section(msgspec.Struct, frozen=True, kw_only=True):
    """A group of settings, whose keys are `prefix.field`. A kernel can take one as an argument."""

    prefix: ClassVar[str] = ""

    def ranges(self, settings: Settings) -> Iterable[Range]:
        """Those that depend on other settings. Every value in `settings` is within its fixed limits."""
        return ()


class Setting(About, frozen=True, kw_only=True):
    key: str
    type: Literal["bool", "int", "float", "choice", "ints", "points", "links"]
    default: Value
    choices: tuple[Value, ...] = ()

    def read(self, given: object) -> Value:
        """The value that a person means, from a file, a link, a command or a field."""
        text = given.strip().lower() if isinstance(given, str) else None
        if self.type == "bool":
            truth = TRUTHS.get(text or str(given).lower())
            return truth if truth is not None else self._refuse(given, "must be true or false")
        if self.type == "choice":
            choices = {str(choice): choice for choice in self.choices}
            choice = choices.get(str(given), choices.get(text or ""))
            return (
                choice if choice is not None else self._refuse(given, f"must be one of {', '.join(choices)}")
            )
        if self.type == "ints":
            items = given if isinstance(given, list | tuple) else [given]
            if text is not None:
                items = [] if text == "none" else re.findall(r"[^\s,;\[\]()]+", text)
                if re.search(r"\d,0\d", text):
                    self._refuse(given, "must be a list of numbers, with no comma between thousands")
            if len(items) > self.most:
                self._refuse(given, f"must have at most {self.most} numbers")
            return tuple(int(self._number(item)) for item in items)
        return self._pairs(given, text) if self.type in ("points", "links") else self._number(given)

    def _pairs(self, given: object, text: str | None) -> Points:
        """From a list of pairs, or from text such as `0,0 1,0.5` or `[[0, 0], [1, 0.5]]`."""
        pairs: Any = given.tolist() if hasattr(given, "tolist") else given
        if text is not None:
            inner = text.strip("[]();, \t\r\n")
            listed = [] if inner in ("", "none") else BETWEEN_PAIRS.split(inner)
            pairs = [pair.strip("[]() ").split(",") for pair in listed]
        for pair in pairs if isinstance(pairs, list | tuple) else [None]:
            if not isinstance(pair, list | tuple) or len(pair) != 2:
                self._refuse(given, "must be a list of pairs, such as [[0, 1], [1, 2]] or 0,1 1,2")
        if len(pairs) > self.most:
            raise InputError(
                f"{self.key} must have at most {self.most} {self.type}, not {len(pairs)}", self.key
            )
        return tuple((self._number(a), self._number(b)) for a, b in pairs)

    @property
    def limits(self) -> tuple[float, float]:
        return -math.inf if self.low is None else self.low, math.inf if self.high is None else self.high

    def allows(self, number: float) -> bool:
        low, high = self.limits
        return low <= number <= high

    def within(self, allowed: Range) -> Setting:
        """The same, with its limits and its default moved into a range."""
        moved = {name: getattr(self, name) for name in ("low", "high", "default")}
        return msgspec.structs.replace(
            self, **{name: allowed.nearest(value) for name, value in moved.items() if value is not None}
        )

    @property
    def _takes_fractions(self) -> bool:
        return self.type in ("float", "points")

    def _number(self, given: object) -> float:
        number: Any = self._parse(given) if isinstance(given, str) else given
        if isinstance(number, bool) or not isinstance(number, Real):
            self._refuse(given, "must be a number")
        number = int(number) if isinstance(number, Integral) else float(number)
        if not self.allows(number):
            self._refuse(given, "must be from {:.10g} to {:.10g}".format(*self.limits))
        if self._takes_fractions:
            return float(number) + 0.0  # The sum turns -0.0 into 0.0.
        return int(number) if number == int(number) else self._refuse(given, "must be a whole number")

    def _parse(self, given: str) -> float:
        text = given.strip().lower().replace("\N{MINUS SIGN}", "-")
        digits = text.removesuffix("%").rstrip()
        if GROUPED.fullmatch(digits) and not (self._takes_fractions and AMBIGUOUS.fullmatch(digits)):
            text, digits = text.replace(",", ""), digits.replace(",", "")
        if not NUMBER.fullmatch(digits) or len(digits) > 40:
            self._refuse(given, "must be a number")
        if digits != text and not (self.type == "float" and self.high is not None and self.high <= 1):
            self._refuse(given, "must be a number without a percent sign")
        if AMBIGUOUS.fullmatch(digits) and ("," in digits or not self._takes_fractions):
            whole, fraction = re.sub("[.,]", "", digits), float(digits.replace(",", "."))
            self._refuse(given, f"must be written as {whole} or as {fraction:g}, whichever is meant")
        mantissa, _, exponent = digits.replace(",", ".").partition("e")
        return float(f"{mantissa}e{int(exponent or 0) - (2 if digits != text else 0)}")

    def _refuse(self, given: object, reason: str) -> NoReturn:
        raise InputError(f"{self.key} {reason}, not {repr(given)[:60]}", self.key)


@cache
def settings_of(section: type[Section]) -> dict[str, Setting]:
    """A section's settings, by the name of the field."""
    hints = get_type_hints(section, include_extras=True)
    found = {}
    for field in msgspec.structs.fields(section):
        python, about = get_args(hints[field.name])
        origin = get_origin(python)
        found[field.name] = Setting(
            **msgspec.structs.asdict(about),
            key=f"{section.prefix}.{field.name}".lstrip("."),
            type="choice" if origin is Literal else LISTS.get(python, python.__name__),
            default=field.default,
            choices=get_args(python) if origin is Literal else (),
        )
    return found


def settings_in(sections: Iterable[type[Section]]) -> list[Setting]:
    return [setting for section in sections for setting in settings_of(section).values()]


S = TypeVar("S", bound=Section)


class Settings(Mapping[str, Any]):
    """Valid values by dotted key. A key that is left out has its section's default."""

    def __init__(self, values: Mapping[str, Value] | None = None) -> None:
        self._values = dict(values or {})

    def __getitem__(self, key: str) -> Any:
        return self._values[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def section(self, section: type[S]) -> S:
        return section(**{name: self.get(s.key, s.default) for name, s in settings_of(section).items()})
