"""The near edge of the table: what just happened, what to do now, and the buttons to do it."""

from collections.abc import Callable

from ui.i18n import language, t
from ui.markup import Child, Node, button, h, icon
from ui.table import bar, narration
from ui.table.board import Board
from ui.table.hand import Hand
from ui.table.reply import with_dip
from ui.table.seats import seat_node
from ui.table.sheet import Sheet


def prompt(board: Board, sheet: Sheet) -> str:
    scene = board.scene
    if scene.view.winner:
        return scene.about(scene.view.winner, "score.won")
    if board.controls.session.skipping:
        return t("table.skipping")
    if scene.accepts:
        return sheet.question() if scene.finished else board.prompt()
    if scene.finished and (scene.turn is None or not board.controls.extras.shows_scores):
        return narration.hand_ending(scene)
    return scene.about(scene.turn, "table.turn") if scene.turn else ""


def dock(board: Board, hand: Hand, sheet: Sheet) -> Node:
    return h(
        "div.dock",
        _talk(board, sheet),
        seat_node(board, board.scene.view.seat, "div"),
        h("div.actions", _actions(board, hand, sheet), classes=board.needs_room() and "crowded"),
        key="dock",
        data_spot="dock",
    )


def cover(board: Board, uncover: Callable[[], object]) -> Node | None:
    """Lies where the cards would be while a shared device changes hands."""
    scene = board.scene
    if not scene.covered:
        return None
    if scene.turn != scene.view.seat:
        return h("div.cover.paper", h("p", t("table.cards_hidden")))
    name = h("bdi", scene.name(scene.view.seat))
    # Neither a double tap nor a held key of the last player may show the next one's cards.
    show = button(
        t("table.uncover"),
        with_dip(uncover),
        "primary",
        id="uncover",
        disabled=board.controls.just_played,
        aria_describedby="cover-text",
        on_keydown=lambda event: event.repeat and event.preventDefault(),
    )
    text = h("p", t("table.pass_device"), " ", h("strong", name), id="cover-text")
    return h("div.cover.paper", text, show)


def _talk(board: Board, sheet: Sheet) -> Node:
    controls = board.controls
    notice = controls.notice
    if notice and notice.language == language():
        return h("div.talk", h("p.notice", notice.text, classes=notice.kind, key=notice))
    ticker = h(
        "button.ticker",
        h("span.sr-only", f"{t('table.log')}: "),
        narration.latest(board.scene),
        type="button",
        on_click=with_dip(lambda: bar.open_log(controls)),
    )
    return h("div.talk", ticker, h("p.prompt", prompt(board, sheet)))


def _actions(board: Board, hand: Hand, sheet: Sheet) -> Child:
    controls, scene = board.controls, board.scene
    if scene.finished:
        if scene.accepts:
            return sheet.decision()
        see = button(t("table.see_score"), with_dip(sheet.open), "primary", key="score")
        return see if controls.extras.shows_scores else None
    if controls.session.can_skip():
        return button(t("table.skip"), controls.skip_to_end, "primary", key="skip", data_do="skip")
    if not controls.hand:
        return board.buttons() if scene.playing else None

    def tool(name: str, label: str, on_click: Callable[[], object]) -> Node:
        more = {"key": name, "data_do": name, "aria_label": label, "title": label}
        return button(icon(name), with_dip(on_click), "quiet round", **more)

    tools = [tool("sort", t(f"table.sort.{controls.next_sort}"), controls.sort)]
    # A lifted card with nowhere to go can be moved along the hand without dragging.
    if len(controls.selected) == 1 and not board.targets(controls.faces):
        held = controls.selected[0]
        tools = [
            tool("back", t("table.move_left"), lambda: hand.shift(held, -1)),
            tool("next", t("table.move_right"), lambda: hand.shift(held, 1)),
        ]
    return tools, (board.buttons() if controls.session.local else None)
