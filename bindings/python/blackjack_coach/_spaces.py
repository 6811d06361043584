"""What the single and the vector environments share."""

from typing import Any

import numpy as np
from gymnasium import spaces

from . import _engine

RENDER_MODES = ["ansi", "human"]
RENDER_FPS = 4


def observation_space(rules: _engine.Rules) -> spaces.Space[Any]:
    bounds = [(low, high) for _name, start, end, low, high in rules.fields() for _ in range(start, end)]
    low, high = np.array(bounds, np.float32).T
    return spaces.Box(low, high, dtype=np.float32)


def checked_render_mode(render_mode: str | None) -> str | None:
    if render_mode is not None and render_mode not in RENDER_MODES:
        raise ValueError(f"{render_mode!r} is not a render mode: use {' or '.join(map(repr, RENDER_MODES))}")
    return render_mode


def first_deal(generator: np.random.Generator) -> int:
    """Later episodes take the numbers after it, so that a vector environment needs no generator while it steps."""
    return int(generator.integers(_engine.LAST_DEAL, endpoint=True))
