"""Draws players' pictures. A bot has its rival's portrait, and whoever has none has the chair's."""

from collections.abc import Callable, Sequence

from ui.kit import cast
from ui.kit.forms import choices
from ui.kit.i18n import t
from ui.kit.markup import Child, Node, h

PICTURES = ("abuela", "abuelo", "tia", "tio", "prima", "primo", "nena", "nene", "gato", "perro")


def faces(names: Sequence[str], bots: Sequence[str], chosen: Sequence[str] = ()) -> list[str]:
    """Returns each seat's picture, given those that the people have chosen."""
    seats = zip(cast.at_table(names, bots), chosen or [""] * len(names), strict=True)
    return [picture or (rival.id if rival else "") for rival, picture in seats]


def avatar(seat: int, picture: str = "", mood: str | None = None) -> Node:
    """Returns a round picture. Only a rival's shows the mood, which is "pleased" or "hurt"."""
    if picture in cast.BY_ID:
        return h("span.avatar.rival", data_avatar=picture, data_mood=mood, aria_hidden=True)
    shown = picture if picture in PICTURES else seat - 1
    return h("span.avatar", data_avatar=shown, aria_hidden=True)


def picker(seat: int, chosen: str, choose: Callable[[str], object]) -> Node:
    """Returns a radio button for each picture. The first has the value "", for the chair's."""
    labels: dict[str, Child] = {}
    for picture in ("", *PICTURES):
        name = h("span.sr-only", t(f"picture.{picture or 'chair'}"))
        labels[picture] = h("span.portrait", avatar(seat, picture)), name
    return h("div.picture-picker", choices(f"picture-{seat}", labels, chosen, choose))
