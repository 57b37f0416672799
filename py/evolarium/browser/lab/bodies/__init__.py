"""Bodies that a person can draw in the Lab.

A world has an editor if it has a module here, and one in site/lab/bodies/, of its own name. The
module exposes `sketch(specimen)`, for the editor to start from, and `build(drawing, settings)`, for a body
or, where the body is settings, for those and a replay.
"""

import pkgutil

from evolarium.browser.rpc import exposed


@exposed
def worlds() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(__path__)]
