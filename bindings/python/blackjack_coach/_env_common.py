"""Helpers that the single and the vector environments share."""

from typing import Any

import numpy as np
from gymnasium import spaces

from . import _engine

RENDER_MODES = ["ansi", "human"]
RENDER_FPS = 4


def observation_space(rules: _engine.Rules) -> spaces.Space[Any]:
    """The Gymnasium space that gives each entry of an observation its lowest and highest value."""
    lows = np.zeros(rules.observation_width(), np.float32)
    highs = np.zeros(rules.observation_width(), np.float32)
    for _name, start, end, low, high in rules.fields():
        lows[start:end] = low
        highs[start:end] = high
    return spaces.Box(lows, highs, dtype=np.float32)


def checked_render_mode(render_mode: str | None) -> str | None:
    """Returns `render_mode` if it is None or a supported mode, and otherwise raises ValueError."""
    if render_mode is not None and render_mode not in RENDER_MODES:
        raise ValueError(f"{render_mode!r} is not a render mode: use {' or '.join(map(repr, RENDER_MODES))}")
    return render_mode


def random_first_deal(rng: np.random.Generator) -> int:
    """Draws the deal number of an environment's first episode.

    Later episodes take the numbers after it, so that a vector environment needs no random numbers while it steps.
    """
    return int(rng.integers(_engine.LAST_DEAL, endpoint=True))
