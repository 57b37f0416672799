"""A run or one individual as the fragment of a link. See docs/reference/file-format.md."""

from __future__ import annotations

import base64
import re
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlencode

from msgspec.structs import replace

from ... import __version__
from ...errors import InputError
from ...evolution.breeder import IDS_A_GENERATION
from ...settings import Setting, typed
from ..config.catalogue import (
    FIRST_RELEASE,
    FIRST_RELEASE_DEFAULTS,
    SEED,
    catalogue,
    unknown,
)
from ..config.choices import choices_behind
from ..interventions import STRENGTH, Burst, Cull, Found, Intervention, Put, WorldEvent
from ..recipe import Change, Recipe, translated
from ..run import Run
from ..specimen import Specimen
from ..storage.codec import pack, unpack
from ..storage.limits import MAX_GENERATIONS, MAX_LINK_LENGTH

GENERATIONS = Setting("", "", 0, MAX_GENERATIONS, key="generations", type="int", default=0)
CULLED = Setting("", "", 1, (MAX_GENERATIONS + 1) * IDS_A_GENERATION, key="cull", type="int", default=1)
MID_RUN = re.compile(r"([0-9]{1,7}):(.*)", re.DOTALL)
NEEDS_FILE = {
    "put": "This link lacks those put into the run by hand, so cannot repeat it. That takes its file.",
    "seam": "Part of this run was made under other rules, so a link cannot repeat it. That takes its file.",
    "code": "This run had a world or a formula of its own, and a link holds no code, so it cannot repeat it.",
    "operators": "This run had operators of its own, and a link holds no code, so it cannot repeat it.",
}
MOST_GENE_BYTES = 100_000
"""With more, a run's link leaves out those that were put in."""
TOO_LONG = f"a link can have at most {MAX_LINK_LENGTH:,} characters"


class Link(NamedTuple):
    fragment: str
    caveat: str
    """Why it may not repeat the run, if it may not."""


class LinkedRun(NamedTuple):
    recipe: Recipe
    generations: int
    """How far the run had come, or 0."""
    digest: str
    """Of that generation, if the link claims to repeat it."""
    caveat: str


class LinkedSpecimen(NamedTuple):
    specimen: Specimen
    caveat: str


def as_fragment(pairs: list[tuple[str, Any]]) -> str:
    fragment = urlencode([(key, typed(value)) for key, value in pairs], safe=":,")
    if len(fragment) > MAX_LINK_LENGTH:
        raise InputError(f"{TOO_LONG}, and this would have {len(fragment):,}; share a file instead")
    return fragment


def link_to_run(run: Run) -> Link:
    digest = run.history[-1].digest if run.generation else ""
    return link_to_recipe(run.recipe, run.generation, digest, has_cutoff=bool(run.cutoff))


def link_to_recipe(recipe: Recipe, generations: int, digest: str, has_cutoff: bool = False) -> Link:
    gene_bytes = sum(len(act.genes) for act in recipe.interventions if isinstance(act, Put | Found))
    found = {
        "operators": recipe.operators,
        "code": catalogue(recipe.world).world.code,
        "seam": has_cutoff,
        "put": gene_bytes > MOST_GENE_BYTES,
    }
    obstacle = next(filter(found.get, found), "")
    pairs: list[tuple[str, Any]] = [("world", recipe.world), ("release", __version__)]
    # These come before the settings, so that a link that loses its end cannot pass for a whole one.
    if obstacle:
        pairs.append(("inexact", obstacle))
    elif generations:
        pairs.append(("digest", digest))
    used = recipe.last_uses()
    start = choices_behind(catalogue(recipe.world), recipe.settings_at(0), keys=list(used))
    pairs += [("generations", generations), *start.items()]
    for change in recipe.changes:
        keys = [key for key in change.values if used.get(key, -1) >= change.generation]
        pairs += [(f"{change.generation}:{key}", change.values[key]) for key in keys]
    for act in recipe.interventions:
        if isinstance(act, Cull):
            pairs.append((f"{act.generation}:cull", act.id))
        elif isinstance(act, Burst):
            pairs.append((f"{act.generation}:burst", act.strength))
        elif isinstance(act, WorldEvent):
            pairs.append((f"{act.generation}:event", (act.name, act.step, *act.values)))
        elif not obstacle:
            content = pack(act, "the individual")
            pairs.append((f"{act.generation}:{act.__struct_config__.tag}", as_text(content)))
    return Link(as_fragment([*pairs, ("seed", recipe.seed)]), NEEDS_FILE.get(obstacle, ""))


def link_to_specimen(specimen: Specimen) -> str:
    return as_fragment([("individual", as_text(specimen.to_bytes()))])


def as_text(content: bytes) -> str:
    return base64.urlsafe_b64encode(content).decode().rstrip("=")


def from_text(text: str) -> bytes:
    try:
        return base64.urlsafe_b64decode(text + "==")
    except ValueError:
        raise InputError("the individual in this link is damaged or cut off") from None


def _release_caveat(release: str) -> str:
    if release == __version__:
        return ""
    return f"This link is from Evolarium {release[:40]}, not {__version__}, so it may not repeat exactly."


def _read_specimen(text: str) -> LinkedSpecimen:
    specimen = Specimen.from_bytes(from_text(text))
    return LinkedSpecimen(specimen, _release_caveat(specimen.release))


def _parsed(pairs: list[tuple[str, str]]) -> tuple[dict[str, str], list[Change], list[Intervention]]:
    by_generation: dict[int | None, dict[str, str]] = {None: {}}
    acts: list[Intervention] = []
    for name, value in pairs:
        match = MID_RUN.fullmatch(name.strip())
        generation, key = (int(match[1]), match[2]) if match else (None, name.strip())
        if generation is not None and key == "cull":
            acts.append(Cull(generation, int(str(CULLED.read(value)))))
        elif generation is not None and key == "burst":
            acts.append(Burst(generation, float(str(STRENGTH.read(value)))))
        elif generation is not None and key == "event":
            event: list[Any] = value.split(",")  # The recipe reads the numbers.
            acts.append(WorldEvent(generation, event[0], event[1] if event[1:] else 0, tuple(event[2:])))
        elif generation is not None and key in ("put", "found"):
            kind = Put if key == "put" else Found
            act = unpack(from_text(value), kind, "the individual in this link", MOST_GENE_BYTES * 2)
            acts.append(replace(act, generation=generation))
        elif by_generation.setdefault(generation, {}).setdefault(key, value) != value:
            raise InputError(f"this link sets {name[:60]} twice, to different values")
    changes = [Change(g, by_generation[g]) for g in sorted(g for g in by_generation if g is not None)]
    return by_generation[None], changes, acts


def _require_effect(recipe: Recipe, given: list[Change]) -> None:
    """A value may wait for a later change to switch it on."""
    known, used = catalogue(recipe.world), recipe.last_uses()
    for change in given:
        settings = recipe.settings_at(change.generation)
        due = {
            key: value
            for key, value in known.read(change.values).items()
            if not (known.why_unused(key, settings) and used.get(key, -1) > change.generation)
        }
        known.require_effect(due, settings)


def follow(fragment: str) -> LinkedRun | LinkedSpecimen:
    """What a link holds, put through the same checks as typed values.

    Another release may have taken a value that had no effect, so its links are read as its files are.
    """
    if len(fragment) > MAX_LINK_LENGTH + len("#"):
        raise InputError(TOO_LONG)
    given, changes, acts = _parsed(parse_qsl(fragment.strip().removeprefix("#"), keep_blank_values=True))
    if "individual" in given:
        return _read_specimen(given["individual"])
    if "world" not in given:
        raise InputError("this link names no world and holds no individual; it may have been cut off")
    if "release" in given and "seed" not in given:
        raise InputError("this link has been cut off: it should end with a seed")
    world, release = given.pop("world").strip().lower(), given.pop("release", __version__)
    seed = SEED.read(given.pop("seed", SEED.default))
    generations = GENERATIONS.read(given.pop("generations", 0))
    digest, obstacle = given.pop("digest", ""), given.pop("inexact", "")
    preset = given.pop("preset", "default")
    settings = {**catalogue(world).preset(preset), **given}
    if obstacle and obstacle not in NEEDS_FILE:
        raise unknown("reason for being inexact", obstacle, NEEDS_FILE)
    if release == FIRST_RELEASE and preset == "default":
        # It named every value but the plain defaults, so none is left to follow from the others.
        changed = {**catalogue(world).before_they_were_settings, **FIRST_RELEASE_DEFAULTS.get(world, {})}
        settings = {**catalogue(world).defaults, **changed, **given}
    recipe = Recipe(world, int(str(seed)), settings, tuple(changes), tuple(acts))
    if release == __version__:
        recipe, lost = recipe.checked(), list[str]()
        _require_effect(recipe, [Change(0, dict(given)), *changes])
    else:
        recipe, lost = translated(recipe, same_release=False)
    left_out = f"These settings were left out: {', '.join(lost[:5])}." if lost else ""
    caveat = " ".join(filter(None, [NEEDS_FILE.get(obstacle), _release_caveat(release), left_out]))
    return LinkedRun(recipe, int(str(generations)), digest[:16], caveat)
