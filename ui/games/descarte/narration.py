"""Puts Descarte into words. Every effect is told with who played it and whom it fell on."""

from collections.abc import Sequence

from engine.games.descarte import GAME
from engine.games.descarte.options import cards_owed, effect
from engine.moves import Event
from ui.kit.i18n import t
from ui.kit.words import card_name, suit_name
from ui.table.narrator import Narrator, Sentence
from ui.table.scene import Scene

_ON_TURN = ("play", "draw", "pay", "pass", "skipped")
_HEAVY, _CRUSHING = 4, 7  # A penalty of this many cards is that bad.


class DescarteNarrator(Narrator):
    not_turns = ("skipped", "forgot", "catch")

    def tell(self, scene: Scene, history: Sequence[Event]) -> list[Sentence]:
        event = history[-1]
        seat, kind = event.seat, event.kind
        if kind == "play":
            return _played(scene, history)
        if kind in ("pay", "forgot") and event.number:
            return [_penalty(scene, history)]
        if kind == "skipped":
            text = _between(scene, _last_player(history), seat, "skip")
            return [Sentence(text, "", "notable", seat, mood="hurt")]
        if kind == "call":
            text = scene.about(seat, f"descarte.told.{event.choice or 'call'}")
            saved = seat if event.choice else 0
            return [Sentence(text, "knock", "notable", saved, f"last card {seat}")]
        if kind == "catch":  # Who caught whom is told with the penalty, which comes next.
            return [Sentence(t("descarte.catch"), "knock")]
        if kind == "pass":
            return [Sentence(scene.about(seat, "descarte.told.pass"))]
        return super().tell(scene, history)

    def may_remark_on_last_card(self, scene: Scene) -> bool:
        return not scene.table_of(GAME).exposed  # A remark would remind them to call.


def _debt(scene: Scene, history: Sequence[Event]) -> int:
    """Returns what the debt had come to with the last of these events."""
    rules, debt = scene.view.of(GAME).rules, 0
    for event in reversed(history):
        if event.kind == "play" and (owed := cards_owed(rules, event.cards[0])):
            debt += owed
        elif event.kind in _ON_TURN:
            break
    return debt


def _played(scene: Scene, history: Sequence[Event]) -> list[Sentence]:
    event = history[-1]
    seat, card = event.seat, event.cards[0]
    does, next_seat = effect(scene.view.of(GAME).rules, card), _next_to_play(scene, len(history))
    told = [Sentence(scene.about(seat, "descarte.told.play", cards=card_name(card)), "snap")]
    if not next_seat:  # The hand ended with it.
        return told
    if event.choice:
        text = scene.about(seat, "descarte.told.name", suit=suit_name(event.choice))
        told.append(Sentence(text, "", "notable", topic="suit", mood="pleased"))
    if does == "owe":
        count = _debt(scene, history)
        text = _between(scene, seat, next_seat, "owes", count=count)
        mood = "gloats" if count >= _HEAVY else ""
        told.append(Sentence(text, "", "notable", next_seat, f"debt {next_seat}", mood=mood))
    elif does == "reverse":
        told.append(Sentence(scene.about(seat, "descarte.told.reverse"), "", "notable"))
    elif next_seat == seat:
        told.append(Sentence(scene.about(seat, "descarte.told.again")))
    return told


def _penalty(scene: Scene, history: Sequence[Event]) -> Sentence:
    seat, count = history[-1].seat, history[-1].number
    # The stock may have had to be rebuilt between a catch and its penalty.
    cause = next(event for event in reversed(history[:-1]) if event.kind != "rebuild")
    sound = "crushing" if count >= _CRUSHING else "heavy" if count >= _HEAVY else "penalty"
    told = Sentence("", sound, "notable", seat, mood="hurt")
    if history[-1].kind == "pay":
        text = _between(scene, _last_player(history), seat, "pay", count=count)
        return told._replace(text=text, topic=f"debt {seat}", mood="hurt" * (count >= _HEAVY))
    if cause.kind != "catch":
        return told._replace(text=scene.about(seat, "descarte.told.forgot", count=count))
    if cause.seat in scene.local and len(scene.local) > 1:  # Anyone may have tapped the button.
        text = t("descarte.told.caught", name=scene.name(seat), count=count)
    else:
        text = _between(scene, cause.seat, seat, "catch", count=count)
    return told._replace(text=text)


def _between(scene: Scene, seat: int, target: int, deed: str, **values: object) -> str:
    """Says what one seat did to another, in the second person where either is the player's."""
    key = f"descarte.told.{deed}.to_you" if target == scene.you else f"descarte.told.{deed}"
    return scene.about(seat, key, target=scene.name(target), **values)


def _last_player(history: Sequence[Event]) -> int:
    return next(event.seat for event in reversed(history) if event.kind == "play")


def _next_to_play(scene: Scene, start: int) -> int:
    """Returns whom the turn reached after that many events, or 0 if the hand ended."""
    for event in scene.table.history[start:]:
        if event.kind in _ON_TURN:
            return int(event.seat)
    return 0 if scene.finished else scene.turn or 0


NARRATOR = DescarteNarrator()
