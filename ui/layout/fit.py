"""How large the cards can be in the room there is. All sizes are CSS pixels."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

TALL = 1.45  # a card's height, in widths
MELD_GAP = 8
MELD_PADDING = 3
_COMFORTABLE = 56
_ROW_STEP = 1.0  # in widths: the corner and badge of a card in a row behind stay in sight
# Resizing repaints every card, so sizes go in steps wide enough to make that rare.
_MELD_WIDTHS = (84, 72, 62, 54, 46, 40, 34, 30, 26)
_HAND_WIDTH_STEP = 4


class Room(NamedTuple):
    width: int  # of the window
    height: int
    hand_width: int
    middle_width: int = 0  # of the part of the table that the game fills
    middle_height: int = 0


class Fan(NamedTuple):
    card_width: int
    height: int
    places: list[tuple[int, int]]  # the top left corner of each card

    def nearest(self, x: float, y: float) -> int:
        """The place whose visible part is closest to a point."""
        reach = self.card_width / 3
        distances = [abs(x - a - reach) + 4 * abs(y - b - reach) for a, b in self.places]
        return distances.index(min(distances))


def fan(count: int, usual: int, room: Room) -> Fan:
    """As few rows as keep the cards comfortable. No card covers the middle of another.

    Sized for at least the `usual` hand, so that drawing one card does not resize them all.
    """
    largest = min(104, max(room.height * 0.13, min(64, room.height * 0.16)))
    widths = {}
    for rows in range(1, 6):
        per_row = ceil(max(count, usual) / rows)
        by_width = (room.hand_width - 2.5 * (per_row - 1)) / (1 + (per_row - 1) / 2)
        by_height = room.height * 0.33 / (TALL + (rows - 1) * _ROW_STEP)
        widths[rows] = int(min(largest, by_width, by_height) // _HAND_WIDTH_STEP * _HAND_WIDTH_STEP)
    comfortable = [rows for rows, width in widths.items() if width >= _COMFORTABLE]
    rows = comfortable[0] if comfortable else max(widths, key=widths.__getitem__)
    width, per_row = widths[rows], max(1, ceil(count / rows))
    step = min(width * 0.86, (room.hand_width - width) / max(1, per_row - 1))
    places = []
    for place in range(count):
        row, column = divmod(place, per_row)
        in_row = min(per_row, count - row * per_row)
        left = (room.hand_width - width - step * (in_row - 1)) / 2
        places.append((round(left + step * column), round(row * width * _ROW_STEP)))
    return Fan(width, ceil(width * (TALL + (rows - 1) * _ROW_STEP)), places)


def meld_step(card_width: int) -> float:
    """How much of each card in a meld shows."""
    return max(15, card_width * 0.46)


def meld_card_width(sizes: Sequence[int], room: Room) -> int:
    """The widest card with which melds of these sizes, wrapped in rows, all show."""
    for width in _MELD_WIDTHS:
        if width > room.height * 0.08 + 8:
            continue
        spans = [width + meld_step(width) * (size - 1) + 2 * MELD_PADDING for size in sizes]
        rows, used = 0, float(room.middle_width)
        for span in spans:
            if used + MELD_GAP + span > room.middle_width:
                rows, used = rows + 1, -MELD_GAP
            used += MELD_GAP + span
        height = rows * (width * TALL + 2 * MELD_PADDING + MELD_GAP) - MELD_GAP
        if height <= room.middle_height and max(spans, default=0) <= room.middle_width:
            return width
    return _MELD_WIDTHS[-1]


def pile_card_width(room: Room) -> int:
    """For piles that have the middle to themselves, but for a line of words above and below."""
    words = 30 if room.width > room.height and room.height <= 520 else 100
    return int(max(40, min(132, room.middle_width * 0.27, (room.middle_height - words) / TALL)))
