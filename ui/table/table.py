"""Follows a session. A change makes a new scene, and the next frame lays it out and paints it."""

import asyncio
from collections.abc import Sequence

from engine.game import MOST_SEATS
from engine.moves import Event
from ui.browser import dom, events, frames, keys, tasks, viewport
from ui.browser.attention import ScreenLock
from ui.browser.keys import Key
from ui.kit import dialogs, screen
from ui.kit.i18n import language
from ui.kit.markup import Memo, Node, h
from ui.play.bug_report import bug_report
from ui.play.session import Session
from ui.storage import settings
from ui.table import hand_end
from ui.table.action_bar import ActionBar
from ui.table.board import Board
from ui.table.card_layer import CardLayer
from ui.table.commentary import Commentary
from ui.table.controls import Controls
from ui.table.dragging import Dragging
from ui.table.extras import Extras
from ui.table.hand import HandArea
from ui.table.layout.frame import Needs, Window
from ui.table.messages import Messages
from ui.table.middle import Middle, zones_in_the_middle
from ui.table.order import Held
from ui.table.question import question
from ui.table.scene import Scene, scene_of
from ui.table.score_dialog import ScoreDialog
from ui.table.seats import Seats
from ui.table.sorter import Sorter
from ui.table.spread import Spread, spread_out
from ui.table.top_bar import top_bar

# These are the seconds between the steps of a finished hand, and between the hands of a showdown.
_BEATS = {"slow": 2.2, "normal": 1.5, "instant": 0.8}
_BETWEEN_HANDS = 0.08


class Table:
    def __init__(self, session: Session, extras: Extras, board: type[Board]) -> None:
        session.stops_for_scores &= extras.shows_scores
        self._session, self._extras = session, extras
        self._controls = Controls(session, extras, scene_of(session))
        self._board = board(self._controls)
        self._sorter = Sorter(self._board, session.seed_hash[:16])
        self._layer = CardLayer(self._board)
        self._dragging = Dragging(self._board, self._sorter, self._layer, lambda: self._spread)
        self._score = ScoreDialog(self._controls, session.dismiss_score)
        self._messages = Messages(self._board, self._score)
        self._commentary = Commentary(self._board, self._messages.prompt, screen.redraw_soon)
        self._hand = HandArea(self._board, self._sorter, self._dragging)
        self._middle = Middle(self._board, self._dragging, self._hand)
        self._seats = Seats(self._board, self._commentary.bubble)
        self._action_bar = ActionBar(self._board, self._hand, self._sorter, self._score)
        self._memo = Memo()
        self._has_badges = any(map(self._board.badge, self._controls.scene.game.pack.rank))
        self._spread: Spread  # This is the last that was drawn, and it was made from `_inputs`.
        self._inputs: object = None
        self._opened = MOST_SEATS  # So many hands of a showdown are on the table.
        self._next_hand: asyncio.TimerHandle | None = None
        self._next_beat: asyncio.TimerHandle | None = None
        self._to_drawn_card = False
        self._screen_lock = ScreenLock()

    def show(self) -> None:
        controls, scene = self._controls, self._controls.scene
        self._sorter.follow()
        drawn = [held for held in controls.hand if held.face == scene.table.drawn]
        controls.fresh = set(drawn[-1:])
        self._board.beat = self._board.beats() - 1 if scene.finished else 0
        screen.show(self._draw, after_draw=self._after_draw, on_hide=self._hide)
        on_key = keys.handler(self._key)
        self._stops = viewport.watch(self._resized), events.listen("document", "keydown", on_key)
        self._session.listeners.append(self._changed)
        settings.listeners.append(self._settings_changed)
        events.quicken_taps()
        tasks.report_record(lambda: bug_report(self._session))
        self._screen_lock.hold(scene.view.turn is not None)
        dialogs.announce(self._messages.prompt())
        self._score.follow(at_once=True)
        self._session.start()

    def _hide(self) -> None:
        self._session.listeners.remove(self._changed)
        settings.listeners.remove(self._settings_changed)
        for stop in self._stops:
            stop()
        self._stop_beats()
        frames.cancel(self._after_frame)
        self._dragging.cancel()
        self._layer.close()
        self._controls.close()
        self._commentary.close()
        self._messages.close()
        self._score.remove()
        self._session.close()
        self._screen_lock.hold(False)
        tasks.report_record(None)

    def _draw(self) -> Node:
        """Draws the table's parts, each of which is made again only if what it shows changes."""
        panel, memo = self._extras.panel(), self._memo
        spread = self._spread = self._spread_out(bool(panel))
        scene, frame = spread.scene, spread.layout.frame
        classes = [scene.view.game, self._extras.classes, "my-turn" * scene.accepts]
        classes += ["large" * spread.window.large, "opening" * spread.is_opening]
        classes.append("scrolls" * (frame.height > spread.window.height + 1))
        cover = self._controls.handover.draw(scene) if scene.covered else self._extras.cover()
        ended = scene if scene.finished and not self._board.is_counting else None

        def over_felt() -> Node:
            banner = hand_end.banner(ended) if ended else None
            return h("div.over-felt", banner, key="over", style=frame.felt.style)

        return h(
            "main.table.wood",
            memo.node("cloth", frame.cloth, lambda: h("div.cloth.baize", style=frame.cloth.style)),
            h("header.bar", top_bar(self._controls, memo), style=frame.bar.style),
            self._seats.others(spread),
            self._middle.draw(spread),
            h("div.panel", panel, key="panel", style=frame.panel.style) if panel else None,
            self._hand.draw(spread, cover),
            self._action_bar.draw(spread, self._seats.own(spread)),
            self._messages.draw(frame),
            question(self._controls, frame),
            memo.node("air", None, lambda: h("div.air", id="air", key="air", aria_hidden=True)),
            memo.node("over", (frame.felt, ended), over_felt),
            id="table",
            classes=" ".join(filter(None, classes)),
            style=f"font-size:{frame.text:.1f}px",
            translate="no",
            inert=scene.finished and self._score.covers_hand == scene.hand,
            data_turn=_whose_turn(self._controls.scene),
            data_move=scene.view.move,
            data_hand=scene.hand,
            data_playing=self._controls.scene.view.winner is None,
            data_keep=None if scene.finished else self._extras.keep,
        )

    def _spread_out(self, has_panel: bool) -> Spread:
        board, controls, extras = self._board, self._controls, self._extras
        scene = board.scene
        width, height, rem = viewport.size()
        window = Window(width, height, rem, settings.large_cards(rem))
        needs = Needs(
            others=len(scene.view.totals) - 1,
            usual_hand=board.usual_hand,
            melds=board.has_melds,
            chips=board.has_chips,
            badges=self._has_badges,
            talk=extras.prompts or bool(controls.notice),
            panel=extras.panel_height if has_panel else 0,
            open_hands=max(scene.table.counts) if scene.open_hands else 0,
        )
        given = needs, window, self._sorter.groups, self._opened
        inputs = scene, board.beat, controls.hand, language(), given
        if inputs != self._inputs:
            self._inputs, self._spread = inputs, spread_out(board, *given)
        return self._spread

    def _after_draw(self) -> None:
        spread = self._spread
        zones, hand = zones_in_the_middle(spread), self._hand.zone(spread)
        lit = self._hand.to_scroll_to(spread, hand)
        self._layer.draw(spread, zones | {spread.own_zone: hand} if spread.hand else zones, lit)
        if spread.is_opening and not self._next_hand:
            self._next_hand = tasks.later(_BETWEEN_HANDS, self._open_a_hand)

    def _open_a_hand(self) -> None:
        """A showdown's hands come down one at a time, which also keeps every frame short."""
        self._opened, self._next_hand = self._opened + 1, None
        screen.redraw_soon()

    def _changed(self) -> None:
        controls, before = self._controls, self._controls.scene
        scene = scene_of(self._session)
        dealt = scene.hand != before.hand
        news = () if dealt else scene.table.history[len(before.table.history) :]
        controls.follow(scene)
        self._screen_lock.hold(scene.view.turn is not None)
        if (scene.hand, scene.finished) != (before.hand, before.finished):
            self._start_beats()
        arrived = self._sorter.follow()
        self._mark_fresh(before, news, arrived)
        self._dragging.cancel_if_gone()
        if dealt or scene.finished or (before.accepts and not scene.accepts):
            self._dragging.cancel()
        if arrived and scene.playing and dom.has_focus("#stock, #pile"):
            self._hand.aim_at(arrived[-1])
            self._to_drawn_card = True
        if not scene.accepts:  # The page must never promise a turn that has passed.
            screen.mark("data-turn", _whose_turn(scene))
        faces = [held.face for held in arrived]
        self._commentary.follow(before, scene, news, faces)
        self._ask_for_frame()

    def _ask_for_frame(self) -> None:
        screen.redraw_soon()
        frames.request(self._after_frame)

    def _after_frame(self) -> None:
        """Brings the dialogs and the focus level with the table."""
        scene = self._controls.scene
        if not self._next_beat:
            self._score.follow()  # It is first, since a score that has gone cannot be drawn.
        if dialogs.any_open():
            dialogs.redraw()
        to_drawn_card, self._to_drawn_card = self._to_drawn_card, False
        if dialogs.any_open() or scene.finished:
            return
        if scene.covered:
            dom.focus_first("#uncover")
        elif not events.is_touching() and (to_drawn_card or not dom.focused()):
            self._hand.focus()

    def _mark_fresh(self, before: Scene, news: Sequence[Event], arrived: list[Held]) -> None:
        """Cards stay marked from when they are drawn until their player has played past them."""
        controls, scene = self._controls, self._controls.scene
        if any(event.seat == scene.view.seat for event in news) and scene.turn != scene.view.seat:
            controls.fresh.clear()
        is_late = before.cards and before.view.move == scene.view.move  # A card online may be.
        if news or (is_late and (before.hand, before.view.seat) == (scene.hand, scene.view.seat)):
            controls.fresh.update(arrived)

    def _start_beats(self) -> None:
        self._stop_beats()
        self._board.beat, self._opened = 0, 1
        self._wait_for_beat()

    def _wait_for_beat(self) -> None:
        more = self._board.is_counting
        self._next_beat = tasks.later(_BEATS[settings.get("pace")], self._beat) if more else None

    def _beat(self) -> None:
        self._board.beat += 1
        if not self._board.is_counting:
            self._commentary.tell_ending(self._controls.scene)
        self._wait_for_beat()
        self._ask_for_frame()

    def _stop_beats(self) -> None:
        if self._next_beat:
            self._next_beat.cancel()

    def _settings_changed(self) -> None:
        self._sorter.follow_settings()
        screen.redraw_soon()

    def _resized(self) -> None:
        self._dragging.cancel()
        screen.redraw()

    def _key(self, key: Key) -> bool:
        if key.repeats or dialogs.any_open():
            return False
        if key.name == "Escape" and self._controls.question:
            self._controls.close_question()
        elif key.name == "Escape":
            self._controls.select([])
        return self._board.key(key.name)


def _whose_turn(scene: Scene) -> str:
    return "you" if scene.accepts else "other" if scene.turn else "none"
