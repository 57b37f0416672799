"""All that decides a run: with the same release, the same recipe gives the same bits."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import msgspec

from ..errors import InputError
from ..settings import Settings
from .catalogue import SEED, catalogue


class Change(msgspec.Struct, frozen=True):
    generation: int
    """The first that is bred and scored under these values."""
    values: dict[str, Any]


class Recipe(msgspec.Struct, frozen=True):
    world: str
    seed: int
    settings: dict[str, Any]
    """Every setting at the start, so that a later change of defaults cannot alter a stored run."""
    changes: tuple[Change, ...] = ()

    @classmethod
    def of(
        cls,
        world: str,
        seed: object = 1,
        preset: str = "default",
        overrides: Mapping[str, object] | None = None,
    ) -> Recipe:
        settings = catalogue(world).resolve(overrides or {}, preset)
        return cls(world, int(str(SEED.read(seed))), dict(settings))

    def settings_at(self, generation: int) -> Settings:
        values = dict(self.settings)
        for change in self.changes:
            if change.generation <= generation:
                values |= change.values
        return Settings(values)

    def changed(self, generation: int, given: Mapping[str, object]) -> Recipe:
        """The recipe with these values from a generation on. Changes due later are dropped."""
        earlier = tuple(change for change in self.changes if change.generation < generation)
        due = {
            key: v
            for change in self.changes
            if change.generation == generation
            for key, v in change.values.items()
        }
        values = catalogue(self.world).amend(self.settings_at(generation - 1), due | dict(given))
        return msgspec.structs.replace(
            self, changes=earlier + ((Change(generation, values),) if values else ())
        )

    def checked(self) -> Recipe:
        """A recipe from outside (a file or a link), put through the same checks as a typed one."""
        recipe = Recipe.of(self.world, self.seed, overrides=self.settings)
        settings, previous, changes = recipe.settings_at(0), 0, []
        for change in self.changes:
            if change.generation <= previous:
                raise InputError("changes of settings must be in order of generation, from 1")
            values = catalogue(self.world).amend(settings, change.values)
            changes.append(Change(change.generation, values))
            settings, previous = Settings({**settings, **values}), change.generation
        return msgspec.structs.replace(recipe, changes=tuple(changes))
