"""Wraps melds in rows, as large as lets them all show. Below a least size they scroll."""

from functools import lru_cache
from typing import NamedTuple

from ui.table.layout.geometry import TALL, Box, Place, wrapped

# These are in card widths, and the stylesheet has the same two.
STEP = 0.46
PADDING = 0.07

_GAP = 7
_GAP_IN_BLOCK = 1
_WIDTHS = (104, 92, 82, 74, 66, 60, 54, 48, 43, 39, 36, 33, 30)

Blocks = tuple[tuple[int, ...], ...]  # These are the lengths of melds that stay side by side.


class Tray(NamedTuple):
    """Holds the place of one meld, from the corner of the shelf."""

    x: float
    y: float
    card: float  # This is the width of its cards.
    length: int

    @property
    def box(self) -> Box:
        height = self.card * (TALL + 2 * PADDING)
        return Box(self.x, self.y, self.card * _span(self.length), height)

    def places(self, shelf: Box) -> list[Place]:
        x, y = shelf.x + self.x + self.card * PADDING, shelf.y + self.y + self.card * PADDING
        return [Place(x + self.card * STEP * at, y, self.card) for at in range(self.length)]


class Shelf(NamedTuple):
    trays: tuple[Tray, ...] = ()
    scrolls: bool = False


def row_height(card: float, gap: float = _GAP) -> float:
    return card * (TALL + 2 * PADDING) + gap


@lru_cache(maxsize=8)
def shelve(blocks: Blocks, width: float, height: float, least: int, most: float) -> Shelf:
    room = width - _GAP
    gap = _GAP * (2 if any(len(block) > 1 for block in blocks) else 1)
    spans = [sum(map(_span, block)) for block in blocks]
    joints = [_GAP_IN_BLOCK * (len(block) - 1) for block in blocks]
    most = min(most, (room * height / (sum(spans) * row_height(1, 0))) ** 0.5)  # No more can fit.
    for card in [*(card for card in _WIDTHS if least < card <= most), least]:
        # A block that is too long for any row, even at the least size, shrinks alone.
        cards = [
            min(card, (room - joint) / span) for span, joint in zip(spans, joints, strict=True)
        ]
        widths = [cards[at] * spans[at] + joints[at] for at in range(len(blocks))]
        rows = wrapped(widths, room, gap)
        if len(rows) * row_height(card) <= height and min(cards) == card:
            break
    # Rows close up, rather than scroll for the sake of their gaps.
    scrolls = len(rows) * row_height(card, _GAP_IN_BLOCK) > height
    pitch = row_height(card) if scrolls else min(row_height(card), height / len(rows))
    y = (max(0, height - len(rows) * pitch) + pitch - row_height(card, 0)) / 2
    trays = []
    for row in rows:
        x = (width - sum(widths[at] + gap for at in row) + gap) / 2
        for at in row:
            for length in blocks[at]:
                trays.append(Tray(x, y, cards[at], length))
                x += cards[at] * _span(length) + _GAP_IN_BLOCK
            x += gap - _GAP_IN_BLOCK
        y += pitch
    return Shelf(tuple(trays), scrolls)


def _span(length: int) -> float:
    return 1 + STEP * (length - 1) + 2 * PADDING
