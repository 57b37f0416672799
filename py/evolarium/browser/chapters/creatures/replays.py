"""Replays cut and labelled for the chapter's figures."""

from evolarium.kernel import Floats
from evolarium.worlds.world import Replay


def still(replay: Replay) -> Replay:
    """The first frame alone: enough for a thumbnail."""
    return replay._replace(frames={name: replay.frames[name][:1] for name in ("positions", "targets")})


def with_frequencies(replay: Replay, hertz: Floats) -> Replay:
    """The painter then colours each muscle by its oscillator's frequency."""
    return replay._replace(scene=replay.scene | {"hertz": hertz})
