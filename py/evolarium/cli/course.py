"""The command that checks the files that students hand in."""

import contextlib
import json
import os
import sys
import threading
import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import msgspec
from typer import Argument, Exit, Option

from evolarium.cli.options import AsJson
from evolarium.course import EXERCISES, Exercise, Verdict
from evolarium.course import check as check_exercise
from evolarium.course.checking import FILE
from evolarium.course.hand_in import untouched
from evolarium.operators.answers import sections_of
from evolarium.runs.own.loading import read_script
from evolarium.runs.parallel.processes import Worker

EVOLVING_FACTOR = 10
"""The last exercise evolves snakes, and has this many times as long."""
GRACE_SECONDS = 5
"""A loop inside one of Python's own functions keeps the worker from saying where it is stuck."""
NOT_ATTEMPTED = Verdict(False, "Not attempted.")


class Answer(msgspec.Struct):
    verdict: Verdict
    is_stuck: bool = False
    """The worker can do no more."""
    in_function: bool = True
    """False if it is stuck outside any function. In a file with no headings, no exercise can then pass."""


def _work(request: bytes) -> bytes:
    """In a worker. The check has a thread of its own, so that this one can see where it is."""
    if not request:
        return b""
    id, source, seconds = msgspec.msgpack.decode(request, type=tuple[str, bytes, float])
    sys.stdout = sys.stderr = Path(os.devnull).open("w", errors="replace")  # noqa: SIM115
    verdicts: list[Verdict] = []
    thread = threading.Thread(target=lambda: verdicts.append(check_exercise(id, source)), daemon=True)
    thread.start()
    thread.join(seconds)
    if verdicts:
        passed, message, line, _ = verdicts[0]
        return msgspec.msgpack.encode(
            Answer(Verdict(passed, message.encode(errors="replace").decode(), line))
        )
    if (frame := sys._current_frames().get(thread.ident or 0)) is None:
        return msgspec.msgpack.encode(Answer(Verdict(False, "The code ended the check.")))
    own = [
        (at.f_code.co_name, line) for at, line in traceback.walk_stack(frame) if at.f_code.co_filename == FILE
    ]
    in_function = not own or own[-1][0] != "<module>"
    return msgspec.msgpack.encode(Answer(_too_slow(seconds, own[0][1] if own else None), True, in_function))


def _too_slow(seconds: float, line: int | None = None) -> Verdict:
    return Verdict(False, f"It had not finished after {seconds:g} s. Is there an endless loop?", line)


def _ask(worker: Worker, id: str, source: str | bytes, seconds: float) -> Answer:
    worker.send(b"")
    worker.receive()  # The time that a process takes to start is not the student's.
    worker.send(msgspec.msgpack.encode((id, source, seconds)))
    if not worker.pipe.poll(seconds + GRACE_SECONDS):
        return Answer(_too_slow(seconds), True)
    if (reply := worker.receive()) is None:
        return Answer(Verdict(False, "The code ended Python itself."), True)
    return msgspec.msgpack.decode(reply, type=Answer)


def _verdicts(source: str | bytes, seconds: float) -> Iterator[tuple[Exercise, Verdict]]:
    """Each file has its own process, so that none can affect another."""
    worker, of_file, failed = None, None, list[Exercise]()
    skipped, has_headings = untouched(source), len(sections_of(source)) > 1
    with contextlib.ExitStack() as workers:
        for exercise in EXERCISES:
            if exercise.id in skipped:
                verdict = NOT_ATTEMPTED
            elif of_file:
                verdict = of_file
            elif needed := [one.title for one in failed if one.id in exercise.needs]:
                verdict = Verdict(False, f'First mend "{needed[0]}".')
            else:
                if worker is None:
                    workers.callback((worker := Worker("snake", _work)).stop)
                answer = _ask(
                    worker, exercise.id, source, seconds * (EVOLVING_FACTOR if exercise.needs else 1)
                )
                verdict = answer.verdict
                if answer.is_stuck:
                    workers.close()
                    worker, of_file = None, None if answer.in_function or has_headings else verdict
            failed += [] if verdict.passed else [exercise]
            yield exercise, verdict


def _printable(text: str) -> str:
    """A message may quote a student's text, which must not steer the terminal."""
    return "".join(one if one.isprintable() else "?" for one in text)


def check(
    files: Annotated[
        list[Path], Argument(metavar="FILE...", help="Python files of answers. Each is run.", readable=False)
    ],
    seconds: Annotated[
        int,
        Option(min=1, max=3600, metavar="N", help="The time for an exercise. The last has ten times that."),
    ] = 10,
    as_json: AsJson = False,
) -> None:
    """Check answers to the course, with a line for each exercise. The exit status is 1 unless all pass."""
    sources, all_passed = [read_script(file).source for file in files], True
    for file, source in zip(files, sources, strict=True):
        for exercise, verdict in _verdicts(source, seconds):
            passed, message, line, _ = verdict
            attempted = verdict is not NOT_ATTEMPTED
            all_passed &= passed
            row = {
                "file": str(file),
                "exercise": exercise.id,
                "attempted": attempted,
                "passed": passed,
                "message": message,
                "line": line,
            }
            summary = (f"line {line}: " if line else "") + message.partition("\n")[0]
            outcome = f"{'passed' if passed else 'FAILED'}  {summary}" if attempted else "not attempted"
            text = f"{file}  {exercise.id:9}  {outcome}"
            print(json.dumps(row) if as_json else _printable(text), flush=True)
    if not all_passed:
        raise Exit(1)
