"""The tables that compare and search print."""

from __future__ import annotations

from typing import IO, TYPE_CHECKING

from rich import box
from rich.console import Console
from rich.table import Column, Table

from ..scores import to_text
from .compare import Report
from .inference import Interval

if TYPE_CHECKING:
    from .search import Findings

TRIALS_SHOWN = 10
NO_WINNER = "No winner: no trial clearly beat the start on fresh seeds."


def _print(*things: object, file: IO[str] | None = None) -> None:
    """A recipe's name is the person's own text, so it is not read as markup."""
    console = Console(file=file, force_jupyter=False, markup=False, highlight=False, emoji=False)
    for thing in things:
        console.print(thing, soft_wrap=isinstance(thing, str))


def _table(*headings: str) -> Table:
    return Table(*(Column(heading, overflow="fold") for heading in headings), box=box.SIMPLE_HEAD)


def span(interval: Interval | None, sign: str = "") -> str:
    if interval is None:
        return ""
    if interval.low == interval.high:  # Such as that of a single run.
        return to_text(interval.mean, sign)
    return f"{to_text(interval.mean, sign)} ({to_text(interval.low, sign)} to {to_text(interval.high, sign)})"


def print_comparison(report: Report, file: IO[str] | None = None) -> None:
    table, seeds = _table("recipe", report.label, "effect", "verdict"), report.recipes[0].runs
    for one in report.recipes:
        mean = span(one.mean) or to_text(None)
        table.add_row(one.name, mean, span(one.effect, "+"), one.verdict or "baseline")
    terms = report.terms
    method = f"Seeds {seeds[0].seed} to {seeds[-1].seed}, each with a budget of {terms.budget:,} episodes."
    _print(
        table, f"{method} Intervals are 95%; those of the effects hold together.", *report.warnings, file=file
    )


def print_search(findings: Findings) -> None:
    table, trials = _table("trial", findings.label, "settings"), findings.trials
    full = [trial for trial in trials if trial.state == "complete"]
    for trial in sorted(full, key=lambda trial: -findings.direction * (trial.value or 0))[:TRIALS_SHOWN]:
        table.add_row(str(trial.number), to_text(trial.value), trial.recipe)
    pruned = sum(trial.state == "pruned" for trial in trials)
    _print(f"The best of {len(trials)} trials, {pruned} of them pruned. Luck flatters these figures.", table)
    if findings.importances:
        shares = (f"{key} {share:.0%}" for key, share in findings.importances.items())
        _print(f"Importance: {', '.join(shares)}\n")
    if findings.final:
        _print("On fresh seeds:")
        print_comparison(findings.final)
    winner = findings.winner
    verdict = f"Winner: trial {winner.number}, {winner.recipe}" if winner else NO_WINNER
    _print(*findings.warnings, "", verdict)
