"""The tables that compare and search print."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rich import box
from rich.console import Console
from rich.table import Column, Table

from evolarium.experiments.compare import Report
from evolarium.experiments.inference import Interval

if TYPE_CHECKING:
    from evolarium.experiments.search import Findings

TRIALS_SHOWN = 10
NO_WINNER = "No winner: no trial clearly beat the start on fresh seeds."


def _print(*things: object) -> None:
    """A recipe's name is the person's own text, so it is not read as markup."""
    console = Console(markup=False, highlight=False, emoji=False)
    for thing in things:
        console.print(thing, soft_wrap=isinstance(thing, str))


def _table(*headings: str) -> Table:
    return Table(*(Column(heading, overflow="fold") for heading in headings), box=box.SIMPLE_HEAD)


def figure(value: float, sign: str = "") -> str:
    return f"{value:{sign},.0f}" if abs(value) >= 100 else f"{value:{sign}.3g}"


def span(interval: Interval | None, sign: str = "") -> str:
    if interval is None:
        return ""
    return f"{figure(interval.mean, sign)} ({figure(interval.low, sign)} to {figure(interval.high, sign)})"


def print_comparison(report: Report) -> None:
    table, seeds = _table("recipe", report.label, "effect", "verdict"), report.recipes[0].runs
    for one in report.recipes:
        table.add_row(one.name, span(one.mean), span(one.effect, "+"), one.verdict or "baseline")
    terms = report.terms
    method = f"Seeds {seeds[0].seed} to {seeds[-1].seed}, each with a budget of {terms.budget:,} episodes."
    _print(table, f"{method} Intervals are 95%; those of the effects hold together.", *report.warnings)


def print_search(findings: Findings) -> None:
    table, trials = _table("trial", findings.label, "settings"), findings.trials
    full = [trial for trial in trials if trial.state == "complete"]
    for trial in sorted(full, key=lambda trial: -findings.direction * (trial.value or 0))[:TRIALS_SHOWN]:
        table.add_row(str(trial.number), figure(trial.value or 0), trial.recipe)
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
