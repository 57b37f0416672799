"""Defaults that follow from other settings, such as the strategy that goes with a kind of genome."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ...brains.kind import MAX_LINKS
from ...brains.kinds.neat.birth import links_at_birth
from ...brains.kinds.neat.settings import Structure
from ...settings import Settings, Value, settings_of
from ...worlds.world import World

NEAT_CROSSOVER = 0.75  # As in Stanley & Miikkulainen 2002.


def implied_defaults(world: type[World[Any]], chosen: Mapping[str, Value]) -> Mapping[str, Value]:
    """They lie over the world's default preset, and under what was chosen.

    Those that go with a kind of genome only fill in what the world's own defaults leave open.
    """
    preset, of_world = world.presets["default"], world.defaults(chosen)
    stated = {**preset, **of_world, **chosen}
    of_kind = _of_neat(world, stated) if stated_choice(stated, "brain.kind") == "neat" else _of_others(stated)
    return {key: value for key, value in of_kind.items() if key not in preset} | dict(of_world)


def stated_choice(stated: Mapping[str, Value], key: str, default: str = "") -> str:
    """A world's file may spell it in any way that a person may."""
    return str(stated.get(key, default)).strip().lower()


def _of_neat(world: type[World[Any]], stated: Mapping[str, Value]) -> dict[str, Value]:
    """NEAT is its genome together with species and crossover, and it needs room to grow."""
    implied: dict[str, Value] = {"strategy": "species"}
    if stated_choice(stated, "strategy", "species") in ("species", "genetic"):
        implied["crossover.rate"] = NEAT_CROSSOVER
    own = {s.key: s.read(stated.get(s.key, s.default)) for s in settings_of(Structure).values()}
    room = 2 * links_at_birth(*world(Settings(stated)).most_ports(), Settings(own).section(Structure))
    if room > Structure().max_links:
        implied["neat.max_links"] = min(room, MAX_LINKS)
    return implied


def _of_others(stated: Mapping[str, Value]) -> dict[str, Value]:
    """Their founders are all about equally far apart, so a threshold alone cannot sort them into species."""
    return {"species.merge": True} if stated_choice(stated, "strategy") == "species" else {}
