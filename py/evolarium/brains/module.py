"""A brain as the text of a Python module that stands alone."""

from __future__ import annotations

import ast
import inspect
import pprint
import re
import textwrap
from typing import Any

from .. import __version__
from .brain import Description
from .codegen import FUNCTIONS, forward_source, state_and_weights
from .network import Network
from .spaces import action_of, flattened, inputs_of, numbers

MODULE = '''\
"""The brain of a champion of the {world} world, evolved by Evolarium {release} from seed {seed}.

Call a Brain with the values of INPUTS to get those of OUTPUTS. A built-in world does so every {period:.4g} s.
If it has loops it remembers from call to call, so reset() it before each episode.
"""

import math

INPUTS = {inputs}
OUTPUTS = {outputs}
# The inputs, a constant 1, the neurons, and then the weights that are learned within an episode.
STATE = {state}
WEIGHTS = {weights}
InputError, exp, sin = ValueError, math.exp, math.sin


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


def _without_types(function: Any) -> str:
    """Its source, less the annotations, whose names the module would have to import."""
    (definition,) = ast.parse(inspect.getsource(function)).body
    assert isinstance(definition, ast.FunctionDef)
    definition.returns = None
    for argument in definition.args.args:
        argument.annotation = None
    return ast.unparse(definition)


def module_source(network: Network, description: Description) -> str:
    state, weights = (
        "\n    ".join(textwrap.wrap(str(row), 100, break_on_hyphens=False))
        for row in state_and_weights(network)
    )
    copied: list[Any] = [flattened, numbers, *([inputs_of, action_of] if description.spaces else [])]
    code = [forward_source(network)]
    for function in reversed(FUNCTIONS.split("\n\n\n")):  # Each comes after those that it calls.
        name = function.removeprefix("def ").partition("(")[0]
        if any(re.search(rf"\b{name}\(", caller) for caller in code):
            code.insert(0, function)
    code[:0] = map(_without_types, copied)
    text = MODULE.format(
        **description._asdict(), release=__version__, state=state, weights=weights, code="\n\n\n".join(code)
    )
    if description.spaces:
        text += ACT.format(*(pprint.pformat(space, compact=True) for space in description.spaces))
    return text
