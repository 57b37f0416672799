"""A brain as the text of a Python module that stands alone."""

from __future__ import annotations

import inspect
import pprint
import textwrap
from typing import Any

from .. import __version__
from .brain import Description
from .codegen import FUNCTIONS, forward_source, state_and_weights
from .network import Network
from .spaces import action_of, flattened, inputs_of, numbers

MODULE = '''\
"""The brain of a champion of the {world} world, evolved by Evolarium {release} from seed {seed}.

Call a Brain with the values of INPUTS to get those of OUTPUTS, every {period:.4g} s of simulated time.
It remembers from call to call: reset() it before each episode.
"""

from __future__ import annotations

from math import exp, sin

INPUTS = {inputs}
OUTPUTS = {outputs}
# The inputs, a constant 1, the neurons, and then the weights that are learned within an episode.
STATE = {state}
WEIGHTS = {weights}
InputError = ValueError


{code}


class Brain:
    def __init__(self):
        self.reset()

    def reset(self):
        self.state = STATE.copy()

    def __call__(self, inputs):
        return forward_with(self.state, WEIGHTS)(inputs)
'''
ACT = '''
    def act(self, observation):
        """The action for an observation of the Gymnasium environment."""
        return action_of(ACTIONS, iter(self(inputs_of(OBSERVATIONS, observation))))


OBSERVATIONS = {}
ACTIONS = {}
'''


def module_source(network: Network, description: Description) -> str:
    state, weights = (
        "\n    ".join(textwrap.wrap(str(row), 100, break_on_hyphens=False))
        for row in state_and_weights(network)
    )
    copied: list[Any] = [flattened, numbers, *([inputs_of, action_of] if description.spaces else [])]
    code = [*(inspect.getsource(one).rstrip() for one in copied), FUNCTIONS, forward_source(network)]
    text = MODULE.format(
        **description._asdict(), release=__version__, state=state, weights=weights, code="\n\n\n".join(code)
    )
    if description.spaces:
        text += ACT.format(*(pprint.pformat(space, compact=True) for space in description.spaces))
    return text
