"""This dialog ends a hand with its score, the question of rejoining, or the match's result."""

import asyncio
from collections.abc import Callable
from functools import partial

from engine.moves import REJOIN, RETIRE, Action
from ui.browser import dom, sound, tasks
from ui.kit import dialogs
from ui.kit.avatars import avatar
from ui.kit.dialogs import Dialog
from ui.kit.i18n import t
from ui.kit.markup import Child, Memo, button, h
from ui.table import hand_end, narration, pad
from ui.table.controls import Controls
from ui.table.extras import MatchOutcome

_PATIENCE = 2  # The result waits at most this many seconds for what a screen adds to it.
_A_FRAME = 0.03


class ScoreDialog:
    def __init__(self, controls: Controls, on_dismiss: Callable[[], object]) -> None:
        self._controls = controls
        self._on_dismiss = on_dismiss
        self._dialog = Dialog(self._title, self._body, self._footer, self._closed, "score-sheet")
        self._opening: asyncio.Task[None] | None = None
        self._preparing: asyncio.Task[None] | None = None
        self._shown_for: tuple[int, bool] | None = None
        self._gone = False
        self._memo = Memo()
        self.covers_hand = 0  # This hand's table is inert, since its score is open or about to be.

    def follow(self, at_once: bool = False) -> None:
        """Comes up once for each finished hand, and again if that hand turns out to be the last."""
        scene = self._controls.scene
        shows = scene.hand, scene.view.winner is not None
        if scene.view.winner and not self._preparing:
            self._preparing = tasks.spawn(self._prepare())
        if not scene.finished or (scene.skipping and not scene.view.winner):
            self._dialog.close()
        elif self._dialog.is_open:
            self._shown_for = shows
            if not dom.focused():
                dom.focus_first(".score-sheet .primary")
        elif self._controls.extras.shows_scores and shows != self._shown_for:
            self._shown_for = shows
            self._opening = tasks.spawn(self._open_after(0 if at_once else hand_end.seconds(scene)))

    def open(self) -> None:
        if self._opening:
            self._opening.cancel()
        if not (self._gone or self._dialog.is_open) and self._controls.scene.finished:
            self._controls.reveal_verdict()
            self._dialog.open()
            if (outcome := self._outcome()) and outcome.won:
                sound.play("win")

    def remove(self) -> None:
        self._gone = True
        self._dialog.close()

    def decision(self) -> Child:
        seat = self._controls.scene.view.seat

        def answer(action: Action, classes: str) -> Child:
            play = partial(self._controls.play, action)
            # The key makes them new buttons for the next person, which a double tap cannot press.
            return button(
                t(f"score.{action}"), play, classes, key=(seat, action), data_action=action
            )

        return answer(REJOIN, "primary"), answer(RETIRE, "")

    def question(self) -> str:
        scene, view = self._controls.scene, self._controls.scene.view
        stake = view.rules.stake
        key = "score.ask_rejoin" if stake else "score.ask_free"
        return scene.about(view.seat, key, count=stake, total=view.rejoin_total)

    async def _prepare(self) -> None:
        await self._controls.extras.prepare_ending()
        if self._dialog.is_open:
            self._dialog.redraw()

    async def _open_after(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
        if self._preparing:
            await asyncio.wait([self._preparing], timeout=_PATIENCE)
        while dialogs.any_open() and not self._gone:  # It must not cover what is being read.
            await asyncio.sleep(0.1)
        # Opening in one go would stop a slow phone, so it is spread over three frames.
        for step in (self._cover_table, self._rows, self.open):
            if self._gone or not self._controls.scene.finished:
                return
            step()
            await asyncio.sleep(_A_FRAME)

    def _cover_table(self) -> None:
        """Makes the table inert, which is half the work of opening a modal dialog over it."""
        self.covers_hand = self._controls.scene.hand
        self._controls.reveal_verdict()

    def _closed(self) -> None:
        self.covers_hand = 0
        if not self._gone:
            self._on_dismiss()

    def _outcome(self) -> MatchOutcome | None:
        """Returns how the match ended, or None while it goes on."""
        controls, scene = self._controls, self._controls.scene
        if not (winner := scene.view.winner):
            return None
        if outcome := controls.extras.outcome():
            return outcome
        pot = scene.view.pot
        note = h("p.note", scene.about(winner, "score.takes_pot", count=pot)) if pot else None
        return MatchOutcome(
            scene.about(winner, "score.won"),
            avatar(winner, scene.pictures[winner - 1], "pleased"),
            (self._rows(), note),
            winner in controls.session.local,
        )

    def _title(self) -> str:
        outcome = self._outcome()
        return outcome.title if outcome else narration.ending(self._controls.scene).title

    def _body(self) -> Child:
        scene, more = self._controls.scene, self._controls.extras.under_score()
        if not (outcome := self._outcome()):
            note = h("p.note", t("table.hand", number=scene.hand), ". ", pad.terms(scene))
            return self._rows(), note, more
        prize = (h("span.trophy"), hand_end.confetti()) if outcome.won else None
        return h("div.victory", outcome.face, prize, key="victory"), outcome.ledger, more

    def _rows(self) -> Child:
        scene = self._controls.scene
        if scene.view.winner:
            return self._memo.node("rows", scene, lambda: pad.final_score(scene))
        return self._memo.node("rows", scene, lambda: pad.hand_score(scene, scene.hand))

    def _footer(self) -> Child:
        controls, scene = self._controls, self._controls.scene
        if scene.view.winner:
            return controls.extras.ending()
        if scene.accepts and scene.finished:
            return h("p.rejoin-question", self.question(), role="alert"), self.decision()
        skips = controls.session.can_skip()
        played = scene.you in scene.view.results[-1].seats
        reviews = played and controls.session.helps and controls.extras.open_review
        label = t("score.watch" if skips else "score.next")
        return (
            button(t("score.review"), self._review, key="review") if reviews else None,
            button(t("table.skip"), self._skip, key="skip", data_do="skip") if skips else None,
            button(
                label, self._dialog.close, "primary", key="next", id="next-hand", autofocus=True
            ),
        )

    def _skip(self) -> None:
        self._dialog.close()
        self._controls.skip_to_end()

    def _review(self) -> None:
        controls, scene = self._controls, self._controls.scene
        if open_review := controls.extras.open_review:
            tasks.call(open_review, controls.session.record(), scene.you, scene.hand)
