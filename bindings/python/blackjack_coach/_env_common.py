"""Helpers that the single and the vector environments share."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces

from . import _drawing, _engine
from ._encoding import encode_rows

RENDER_MODES = ["ansi", "human", "rgb_array"]
RENDER_FPS = 4


def observation_space(rules: _engine.Rules, is_one_hot: bool) -> spaces.Space[Any]:
    """The Gymnasium space that gives each entry of an observation its lowest and highest value."""
    if is_one_hot:
        no_rows = np.empty((0, rules.observation_width()), np.float32)
        return spaces.Box(0, 1, encode_rows(rules, no_rows).shape[1:], np.float32)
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


def render(games: list[_engine.Game], render_mode: str | None) -> tuple[Any, ...] | None:
    """The text or the picture of each game. The mode "human" prints the games, and returns None."""
    if render_mode == "ansi":
        return tuple(map(str, games))
    if render_mode == "rgb_array":
        return tuple(map(_drawing.draw, games))
    if render_mode == "human":
        print(*games, sep="\n\n", end="\n\n")
    else:
        gymnasium.logger.warn('to see the game, make the environment with render_mode="ansi" or "rgb_array"')
    return None


def random_first_deals(rng: np.random.Generator, count: int) -> list[int]:
    """Draws the deal number of the first episode, for each of `count` environments.

    Later episodes take the numbers after it, so that a vector environment needs no random numbers while it steps.
    """
    deals: list[int] = rng.integers(_engine.LAST_DEAL, size=count, endpoint=True).tolist()
    return deals
