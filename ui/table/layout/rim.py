"""Places the players' chairs, in order from the left of the near edge round to its right."""

from math import ceil
from typing import NamedTuple

from ui.table.layout.geometry import Box, Place

# A seat has a face with a fan of cards beside it, and its words: a name over a gauge of points.
_WITH_FAN = 1.8  # This is the width of the face and the fan, in faces.
LEAST_FACE, WORDS_WIDTH, WORDS_HEIGHT = 2.0, 4.2, 2.5  # These are in the em of the words.
_PADDING = 6
_GAP = 3

# A seat that shows its cards has a line for its name, over rows of their corners.
_OPEN_WIDTH = 165
_OPEN_STEP = 15
_OPEN_ROW = 27


class Chair(NamedTuple):
    box: Box
    edge: str  # This is "left", "top", "right" or "bottom".
    shape: str  # This is "upright", "flat" or "open", or at the bottom "own" or "own strip".
    text: float  # This is the em of its words.
    face: float

    @property
    def cards(self) -> Place:
        """Returns where cards fly to and from."""
        box, face = self.box, self.face
        x = box.x + (face if self.shape == "flat" else box.width / 2)
        return Place(x + face * 0.15, box.y + face * 0.15, max(20, face * 0.55), 12)

    @property
    def name_width(self) -> float:
        beside = {
            "flat": _WITH_FAN * self.face + 4,
            "open": self.face + 5.4 * self.text,
            "own": self.face + 6,
            "own strip": self.face + 12 * self.text,
        }
        return self.box.width - _PADDING - beside.get(self.shape, 0)


def per_side(others: int, most: int) -> int:
    """Returns how many sit along each side, which leaves up to three on top if `most` allows."""
    return min(most, 0 if others < 3 else 1 if others < 6 else 2)


def least_height(shape: str, text: float) -> float:
    return (WORDS_HEIGHT + LEAST_FACE * (shape == "upright")) * text + _PADDING


def along_top(count: int, strip: Box, text: float) -> list[Chair]:
    """Returns chairs of whichever shape has the larger faces. They may be taller than the strip."""
    slot = strip.width / count
    slots = [Box(strip.x + slot * at, strip.y, slot, strip.height) for at in range(count)]
    beside_words = (slot - _GAP - _PADDING - 1.2 * WORDS_WIDTH * text) / _WITH_FAN
    over_words = max(LEAST_FACE * text, strip.height - _PADDING - WORDS_HEIGHT * text)
    is_flat = min(beside_words, max(strip.height, WORDS_HEIGHT * text)) >= over_words * 0.95
    shape = "flat" if is_flat else "upright"
    chairs = [_seated(each.inset(_GAP / 2, 0, _GAP / 2), "top", shape, text) for each in slots]
    return [chair._replace(box=chair.box._replace(y=strip.y)) for chair in chairs]


def along_side(count: int, strip: Box, edge: str, shape: str, text: float) -> list[Chair]:
    if not count:
        return []
    slot = strip.height / count
    text = min(text, (slot - _GAP - _PADDING) / (least_height(shape, 1) - _PADDING))
    slots = [Box(strip.x, strip.y + slot * at, strip.width, slot - _GAP) for at in range(count)]
    chairs = [_seated(each, edge, shape, text) for each in slots]
    return chairs[::-1] if edge == "left" else chairs


def with_open_hands(count: int, cards: int, strip: Box, text: float) -> list[Chair]:
    """Returns a grid that may run below the strip. `cards` is the size of the largest hand."""
    columns = max(1, min(count, int(strip.width // _OPEN_WIDTH)))
    slot = strip.width / columns
    width = min(slot - _GAP, 2 * _OPEN_WIDTH)
    rows = ceil(cards / ((width - 20) // _OPEN_STEP))
    height = 1.3 * text + rows * _OPEN_ROW + 4
    chairs = []
    for at in range(count):
        row, column = divmod(at, columns)
        x, y = strip.x + slot * column + (slot - width) / 2, strip.y + row * (height + _GAP)
        chairs.append(Chair(Box(x, y, width, height), "top", "open", min(text, 15), text * 1.1))
    return chairs


def _seated(slot: Box, edge: str, shape: str, text: float) -> Chair:
    """Returns a chair in the middle of a slot, with the largest face that fits."""
    width, height = slot.width - _PADDING, slot.height - _PADDING
    if shape == "flat":
        height = max(height, WORDS_HEIGHT * text)
        face = min(height, width / 3.3, (width - 4 - 1.2 * WORDS_WIDTH * text) / _WITH_FAN)
        text = max(text, min(face / 4, (width - _WITH_FAN * face) / (1.5 * WORDS_WIDTH)))
        width = min(width, _WITH_FAN * face + 4 + 7 * text)
        height = max(face, WORDS_HEIGHT * text)
    else:
        text = min(max(text, min(width, height) / 6.5), width / WORDS_WIDTH)
        face = min(width / _WITH_FAN, max(LEAST_FACE * text, height - WORDS_HEIGHT * text))
        width, height = min(width, max(_WITH_FAN * face, 8 * text)), face + WORDS_HEIGHT * text
    width, height = width + _PADDING, height + _PADDING
    x, y = slot.x + (slot.width - width) / 2, slot.y + (slot.height - height) / 2
    return Chair(Box(x, y, width, height), edge, shape, text, face)
