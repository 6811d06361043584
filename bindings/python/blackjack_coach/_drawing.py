"""Drawing a game for `render_mode="rgb_array"`."""

import functools

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from . import _engine

# Video encoders want a width and a height that are multiples of 16.
_WIDTH = 432
_HEIGHT = 480
_MARGIN = 16
_LABEL_WIDTH = 104
_CARD_WIDTH = 54
_CARD_HEIGHT = 62
_GAP = 8

_FELT = "#14532d"
_PALE_GREEN = "#9fd0ae"
_RED = "#b91c1c"

_font = functools.cache(ImageFont.load_default)


def draw(game: _engine.Game) -> NDArray[np.uint8]:
    """The game as an array of height by width by red, green and blue. Every picture has the same size."""
    rows, caption = game.picture()
    image = Image.new("RGB", (_WIDTH, _HEIGHT), _FELT)
    pen = ImageDraw.Draw(image)
    for row, (label, cells) in enumerate(rows):
        top = _MARGIN + row * (_CARD_HEIGHT + _GAP)
        pen.text((_MARGIN, top + _CARD_HEIGHT / 2), label, "white", _font(16), anchor="lm")
        # The cards of a long hand overlap.
        room = _WIDTH - 2 * _MARGIN - _LABEL_WIDTH - _CARD_WIDTH
        step = min(_CARD_WIDTH + _GAP, room / max(len(cells) - 1, 1))
        for column, cell in enumerate(cells):
            if cell:
                _draw_cell(pen, cell, _MARGIN + _LABEL_WIDTH + column * step, top)
    pen.text((_MARGIN, _HEIGHT - _MARGIN), caption, "white", _font(20), anchor="ls")
    return np.array(image)


def _draw_cell(pen: ImageDraw.ImageDraw, cell: str, left: float, top: float) -> None:
    """Draws a card such as "10H", or a free spot with its number."""
    box = (left, top, left + _CARD_WIDTH, top + _CARD_HEIGHT)
    if cell.isdigit():
        pen.rounded_rectangle(box, 6, outline=_PALE_GREEN)
        pen.text((left + _CARD_WIDTH / 2, top + _CARD_HEIGHT / 2), cell, _PALE_GREEN, _font(16), anchor="mm")
    else:
        rank, suit = cell[:-1], cell[-1]
        pen.rounded_rectangle(box, 6, "white", outline=_FELT)
        pen.text((left + 4, top + 2), f"{rank}\n{suit}", _RED if suit in "DH" else "black", _font(22))
