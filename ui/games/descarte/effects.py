"""Draws the cards' effects, on the seats that they fall on and round the piles."""

from collections.abc import Sequence

from engine.games.descarte import GAME
from engine.games.descarte.options import effect
from engine.moves import Event
from ui.kit import cards
from ui.kit.i18n import capitalised, t
from ui.kit.markup import Child, Node, h, icon
from ui.kit.words import suit_name
from ui.table.scene import Scene

_MOVES = ("play", "draw", "pass")


def seat_mark(scene: Scene, seat: int) -> Child:
    """Marks the latest thing to have fallen on a seat. A new key makes each one land afresh."""
    table = scene.table_of(GAME)
    if scene.finished:
        return None
    if table.debt and seat == scene.turn:
        return _mark("owes", f"+{table.debt}", table.debt)
    for at, event in _since_last_move(table.history):
        if event.seat != seat:
            continue
        if event.kind == "skipped":
            return _mark("skipped", (icon("skip"), t("descarte.skipped")), at)
        if event.kind in ("pay", "forgot") and event.number:
            return _mark("paid", f"+{event.number}", at)
    return None


def backdrop(scene: Scene) -> Child:
    """Draws the arrows, which swing round for a reversal, and a word for what was just done."""
    direction = "anticlockwise" if scene.table_of(GAME).direction == 1 else "clockwise"
    at, deed = _deed(scene)
    arrows = h(
        "span.round-arrows",
        classes=f"{direction} {'turned' if deed == 'reverse' else ''}",
        key=direction,
        role="img",
        aria_label=t(f"descarte.{direction}"),
    )
    if deed == "again":
        words = scene.about(scene.table.history[at].seat, "descarte.callout.again")
    else:
        words = t(f"descarte.callout.{deed}") if deed else ""
    return arrows, words and h("span.callout", words, classes=deed, key=at, aria_hidden=True)


def chips(scene: Scene) -> Child:
    """Shows the suit to follow, or else the debt with any suit that was named."""
    table = scene.table_of(GAME)
    if scene.finished:
        return None
    if table.debt:
        owed = scene.about(scene.turn or 0, "descarte.debt", count=table.debt)
        named = cards.suit_sign(table.suit) if table.named and table.suit else None
        return h("p.chip.debt", named, owed, key=table.debt)
    if not table.suit:
        return h("p.chip", t("descarte.any_suit"))
    name = suit_name(table.suit)
    text = t("descarte.named", suit=name) if table.named else capitalised(name)
    return h("p.chip", cards.suit_sign(table.suit), text, classes="named" if table.named else "")


def _mark(kind: str, shown: Child, key: int) -> Node:
    return h("span.effect", shown, classes=kind, key=(kind, key), aria_hidden=True)


def _since_last_move(history: Sequence[Event]) -> list[tuple[int, Event]]:
    """Returns the last ordinary move and what followed, newest first, each with its place."""
    events = []
    for at in reversed(range(len(history))):
        events.append((at, history[at]))
        if history[at].kind in _MOVES:
            break
    return events


def _deed(scene: Scene) -> tuple[int, str]:
    """Returns the place and kind of the last move's "catch", "again" or "reverse", if any."""
    rules = scene.view.of(GAME).rules
    if not scene.finished:
        for at, event in _since_last_move(scene.table.history):
            does = effect(rules, event.cards[0]) if event.kind == "play" else event.kind
            if does in ("catch", "again", "reverse"):
                return at, does
            if does == "pay":
                break
    return 0, ""
