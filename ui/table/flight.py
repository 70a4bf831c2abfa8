"""How cards fly, for whatever sends them."""

from ui import settings

STAGGER = 70  # milliseconds between cards that travel together
CARD_ON_FELT = 40  # pixels wide, where a card's true size is not known
_MILLISECONDS = {"slow": 520, "normal": 380, "instant": 220}


def duration() -> int:
    return _MILLISECONDS[settings.get("pace")]
