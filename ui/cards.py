"""The markup of a card. Its look is in assets/css/cards.css and sobremesa/art/."""

from collections.abc import Iterable
from typing import Any

from engine.cards import JOKER
from ui.markup import Child, Node, h
from ui.words import card_name


def card(face: str, pack: str, badge: Child = None, tag: str = "span", **more: Any) -> Node:
    """`pack` is "french" or "spanish", whose art `loader.load_art` must have fetched."""
    rank, suit = ("", "") if face == JOKER else (face[:-1], face[-1])
    more.setdefault("aria_label", card_name(face))
    more.setdefault("role", "img" if tag == "span" else None)
    if badge:
        more["classes"] = f"{more.get('classes', '')} badged"
    return h(f"{tag}.card.{pack}", badge, data_card=face, data_rank=rank, data_suit=suit, **more)


def back(**more: Any) -> Node:
    return h("span.card.back", **more)


def badge(text: str | None = None, effect: str | None = None) -> Node:
    return h("span.badge", data_text=text, data_effect=effect, aria_hidden=True)


def suit_sign(suit: str) -> Node:
    return h("span.suit", data_suit=suit[0], aria_hidden=True)


def card_row(faces: Iterable[str], pack: str) -> Node:
    """Small cards side by side, as an illustration."""
    return h("span.card-row", (card(face, pack, classes="small") for face in faces))
