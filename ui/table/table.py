"""Follows a session: each change is drawn, then moved, sounded and announced."""

import asyncio
from collections.abc import Sequence
from typing import Any

from engine.moves import Event
from ui import dialogs, screen
from ui.browser import events, motion, sound, tasks, touch
from ui.browser.dom import find, focus, focused
from ui.i18n import t
from ui.layout.fit import Room
from ui.layout.order import Held
from ui.markup import Node, h
from ui.play.loop import DOUBLE_TAP
from ui.play.session import Session
from ui.table import narration
from ui.table.bar import bar
from ui.table.board import Board
from ui.table.controls import Controls
from ui.table.dock import cover, dock, prompt
from ui.table.dragging import Dragging
from ui.table.extras import Extras
from ui.table.hand import Hand
from ui.table.scene import Scene, Stage
from ui.table.seats import opponents
from ui.table.sheet import Sheet
from ui.table.travel import Journey
from ui.words import card_name, listed

_MOST_EVENTS = 8  # more at once is a jump, not a move to follow
_SOUNDS = {"draw": "draw", "take": "draw", "meld": "meld", "call": "call", "pass": ""}
_SOUNDS |= {"pay": "penalty", "forgot": "penalty", "rebuild": "deal"}


class Table:
    def __init__(self, session: Session, extras: Extras, board: type[Board]) -> None:
        self._session, self._extras = session, extras
        self._stage = Stage(session, extras.shows_scores)
        self._controls = Controls(session, extras, self._stage.scene())
        self._board = board(self._controls)
        self._dragging = Dragging(self._board)
        self._hand = Hand(self._board, self._dragging)
        self._sheet = Sheet(self._controls, self._dismiss_score)
        self._settling: asyncio.TimerHandle | None = None
        width, height = motion.viewport()
        self._room = Room(width, height, width - 12, width - 24, height // 3)

    def show(self) -> None:
        controls, scene = self._controls, self._controls.scene
        controls.follow(scene)
        controls.fresh = set(
            [held for held in controls.hand if held.face == scene.table.drawn][-1:]
        )
        screen.show(self._draw, after_draw=self._fit, on_hide=self._hide)
        self._stop_resizing = events.listen("window", "resize", self._resized)
        self._session.listeners.append(self._changed)
        touch.quicken_taps()
        tasks.report_record(self._session.record)
        if not scene.view.move and not motion.is_reduced():
            Journey(self._hand).deal(scene, controls.hand)
        dialogs.announce(prompt(self._board, self._sheet))
        self._sheet.follow(at_once=True)
        self._pace_session()

    def _hide(self) -> None:
        self._session.listeners.remove(self._changed)
        self._stop_resizing()
        if self._settling:
            self._settling.cancel()
        self._dragging.cancel()
        self._controls.close_question()
        self._sheet.remove()
        self._session.close()
        tasks.report_record(None)

    def _draw(self) -> Node:
        board, extras = self._board, self._extras
        # The language may have changed since the scene was made.
        self._controls.scene = scene = board.scene._replace(names=self._stage.names())
        panel = h("div.panel", extras.panel(), key="panel")
        classes = [scene.view.game, extras.classes, "my-turn" if scene.accepts else ""]
        classes.append("with-panel" if panel.children else "")
        board.light_up()
        piles = board.piles(self._dragging.press, self._tap_stack)
        return h(
            "main.table.wood",
            h("div.cloth.baize"),
            bar(self._controls, board.kept),
            opponents(board),
            h("div.felt", board.felt(piles, self._room), data_spot="felt", on_keydown=self._key),
            panel if panel.children else None,
            self._hand.draw(self._room, cover(board, self._uncover)),
            dock(board, self._hand, self._sheet),
            id="table",
            classes=" ".join(filter(None, classes)),
            data_turn="you" if scene.accepts else "other" if scene.turn else "none",
            data_move=scene.view.move,
            data_hand=scene.hand,
            data_playing=scene.view.winner is None,
            data_keep=None if scene.finished else extras.keep,
        )

    def _fit(self) -> None:
        """Draws again if the cards were sized for another room than they have."""
        middle = find("#table .middle")
        sizes = find("#hand").clientWidth, middle.clientWidth - 8, middle.clientHeight - 8
        room = Room(*motion.viewport(), *sizes)
        if room != self._room:
            self._room = room
            screen.redraw()

    def _resized(self, event: Any) -> None:
        self._dragging.cancel()
        self._fit()

    def _changed(self) -> None:
        controls = self._controls
        before, held_before = controls.scene, controls.hand
        scene = self._stage.scene()
        dealt = scene.hand != before.hand
        news = () if dealt else scene.table.history[len(before.table.history) :]
        taken_back = not dealt and len(scene.table.history) < len(before.table.history)
        if dealt or scene.finished or (before.accepts and not scene.accepts):
            self._dragging.cancel()

        # A guest's cards stay on their way until the host has answered.
        answered = scene.view.move != before.view.move or scene.accepts
        since = controls.departure.end() if answered else None
        arrived = controls.follow(scene)
        self._mark_fresh(scene, news, arrived, taken_back)
        journey = None
        if not motion.is_reduced() and len(news) <= _MOST_EVENTS:
            leaving = [held for held in held_before if held not in controls.hand] if news else []
            journey = Journey(self._hand, leaving, controls.departure.dropped_at, since)
        from_piles = (element := focused()) and element.id in ("stock", "pile")
        to_drawn_card = bool(from_piles and arrived and scene.playing)
        if to_drawn_card:
            self._hand.aim_at(arrived[-1])
        screen.redraw()
        if dialogs.any_open():
            dialogs.redraw()
        self._dragging.cancel_if_gone()
        self._move_focus(to_drawn_card)
        if journey and dealt:
            journey.deal(scene, controls.hand)
        elif journey and taken_back:
            journey.take_back(arrived)
        elif journey:
            journey.follow(scene, news, arrived)

        self._tell(before, news, arrived)
        self._sheet.follow()
        self._pace_session()
        self._redraw_once_settled()
        controls.carry_on()

    def _redraw_once_settled(self) -> None:
        """Enables the buttons that wait out a double tap."""
        if self._settling:
            self._settling.cancel()
        scene = self._controls.scene
        if self._controls.just_played and (scene.covered or scene.finished):
            self._settling = tasks.later(DOUBLE_TAP, self._changed)

    def _mark_fresh(
        self, scene: Scene, news: Sequence[Event], arrived: list[Held], taken_back: bool
    ) -> None:
        controls = self._controls
        if any(e.seat == scene.view.seat and e.kind in ("play", "discard", "pass") for e in news):
            controls.fresh.clear()
        whole_hand = len(arrived) == len(controls.hand) and not news
        if not (taken_back or whole_hand):
            controls.fresh.update(arrived)
        controls.fresh.intersection_update(controls.hand)

    def _move_focus(self, to_drawn_card: bool) -> None:
        """Keeps the keyboard where the next move starts."""
        scene = self._controls.scene
        if dialogs.any_open() or scene.finished:
            return
        if scene.covered:
            focus(find("#uncover"))
        elif to_drawn_card or not focused():
            self._hand.focus()

    def _tell(self, before: Scene, news: Sequence[Event], arrived: list[Held]) -> None:
        scene = self._controls.scene
        if scene.covered and not before.covered:
            dialogs.forget_announcements()  # they may name the last player's cards
        said = [narration.told(scene, news[-_MOST_EVENTS:])]
        if scene.hand != before.hand:
            said.append(t("table.hand", number=scene.hand) + ".")
            sound.play("deal")
        elif news and (noise := _SOUNDS.get(news[-1].kind, "card")):
            sound.play(noise)
        if arrived and scene.you:
            said.append(t("table.you_get", cards=listed(card_name(held.face) for held in arrived)))
        same_turn = (before.turn, before.hand) == (scene.turn, scene.hand) and not before.covered
        if scene.accepts and not same_turn:
            said += [scene.about(scene.view.seat, "table.turn"), prompt(self._board, self._sheet)]
            sound.play("turn")
        if any(said):
            tasks.after_paint(lambda: dialogs.announce(" ".join(filter(None, said))))

    def _pace_session(self) -> None:
        """No new hand starts behind its score, but bots do decide whether to rejoin."""
        scene = self._controls.scene
        if scene.finished and scene.view.table:
            self._session.pause()
        else:
            self._session.resume()

    def _dismiss_score(self) -> None:
        self._stage.dismiss_score()
        self._changed()

    def _uncover(self) -> None:
        self._stage.uncover()
        self._changed()

    def _tap_stack(self, spot: str) -> None:
        if not self._dragging.just_ended:
            self._board.tap(spot)

    def _key(self, event: Any) -> None:
        """The arrows go along the stock, the pile and the melds, and down to the hand."""
        if event.key == "ArrowDown":
            self._hand.focus()
        elif event.key in ("ArrowLeft", "ArrowRight"):
            spots = list(find(".felt").querySelectorAll("button"))
            step = 1 if event.key == "ArrowRight" else -1
            focus(spots[(spots.index(event.target) + step) % len(spots)])
        else:
            return
        event.preventDefault()
