"""Draws the score pad: every hand, how each player's points add up, and the order of finishing."""

from collections.abc import Callable

from ui.kit.avatars import avatar
from ui.kit.dialogs import Dialog
from ui.kit.i18n import t
from ui.kit.markup import Child, Node, h
from ui.table.narration import narrator_of
from ui.table.places import Placing, places, total_after
from ui.table.scene import Scene

_CROWD = 5  # From this many players, rows and columns are made smaller.


def open_pad(scene: Callable[[], Scene]) -> Dialog:
    def open_hand(number: int) -> None:
        Dialog(
            lambda: t("table.hand", number=number),
            lambda: hand_score(scene(), number),
            classes="scores",
        ).open()

    return Dialog(
        lambda: t("score.pad"), lambda: _pad(scene(), open_hand), classes="wide scores"
    ).open()


def hand_score(scene: Scene, hand: int) -> Node:
    """Draws how each player's points for that hand came about, the lowest total first."""
    result = scene.view.results[hand - 1]
    seats = sorted(result.seats, key=lambda seat: result.totals[seat - 1])
    return _rows("ul.hand-score", [_player_score(scene, hand, seat) for seat in seats])


def final_score(scene: Scene) -> Node:
    """Draws the order of finishing, with how the last hand was counted."""

    def row(place: Placing) -> Node:
        number, seat, out_in = place
        medal = h("b.place", t("score.place", number=number), data_place=number)
        if seat in scene.view.results[-1].seats:
            return _player_score(scene, scene.hand, seat, medal)
        left = h("small", t("score.out_in", number=out_in))
        return _row(scene, seat, left, "", scene.view.totals[seat - 1], medal, False)

    return _rows("ul.hand-score.places", [*map(row, places(scene.view))])


def _rows(selector: str, rows: list[Node]) -> Node:
    for number, row in enumerate(rows, 1):
        row.attributes["style"] = f"--row:{number}"
    return h(selector, rows, classes="crowd" * (len(rows) >= _CROWD))


def terms(scene: Scene) -> str:
    view = scene.view
    key = "score.first_out" if view.rules.ends == "first-out" else "score.limit"
    lines = [t(key, limit=view.rules.limit)]
    if view.rules.hands:
        lines.append(t("score.hands", count=view.rules.hands))
    if view.pot:
        lines.append(t("score.pot", count=view.pot))
    return " ".join(lines)


def _player_score(scene: Scene, hand: int, seat: int, medal: Node | None = None) -> Node:
    view = scene.view
    result, fate = view.results[hand - 1], ""
    if seat in result.rejoined:
        fate = t("score.rejoined", total=total_after(view, hand, seat))
    elif seat in result.out:
        fate = t("table.out")
    stamp = h("span.stamp", fate) if fate else None
    cards = narrator_of(view.game).counted(scene, result, seat), stamp
    points, total = _signed(result.points[seat - 1]), result.totals[seat - 1]
    won = seat == (view.winner if medal else result.went_out)
    return _row(scene, seat, cards, points, total, medal, won)


def _row(
    scene: Scene, seat: int, cards: Child, points: str, total: int, medal: Child, won: bool
) -> Node:
    return h(
        "li",
        medal,
        avatar(seat, scene.pictures[seat - 1], "pleased" if won else "hurt"),
        h("bdi.score-name", scene.name(seat)),
        h("span.score-cards", cards),
        h("span.score-points", points),
        h(
            "span.score-total",
            h("span.sr-only", t("score.total")),
            str(total),
            classes="over" if total >= scene.view.rules.limit else "",
        ),
        key=seat,
        classes="own" if seat == scene.you else "",
    )


def _pad(scene: Scene, open_hand: Callable[[int], None]) -> Child:
    view = scene.view
    seats = range(1, len(view.totals) + 1)

    def row(hand: int) -> Node:
        opener = h(
            "button.hand-number",
            str(hand),
            type="button",
            aria_label=t("table.hand", number=hand),
            on_click=lambda: open_hand(hand),
        )
        return h("tr", h("th", opener, scope="row"), (_cell(scene, hand, seat) for seat in seats))

    names = (
        h("th", avatar(seat, scene.pictures[seat - 1]), h("bdi", scene.name(seat)), scope="col")
        for seat in seats
    )
    totals = (h("td", h("b", str(total))) for total in view.totals)
    return (
        h(
            "table.pad",
            h("thead", h("tr", h("th", t("score.hand"), scope="col"), names)),
            h("tbody", map(row, range(1, len(view.results) + 1))),
            h("tfoot", h("tr", h("th", t("score.total"), scope="row"), totals)),
            classes="crowd" if len(seats) >= _CROWD else "",
        ),
        h("p.note", terms(scene), " ", t("score.tap_hand") if view.results else ""),
    )


def _cell(scene: Scene, hand: int, seat: int) -> Node:
    result = scene.view.results[hand - 1]
    if seat not in result.seats:
        return h("td", "–")
    points, total = h("small", _signed(result.points[seat - 1])), str(result.totals[seat - 1])
    if seat in result.rejoined:
        back_on = h("b", str(total_after(scene.view, hand, seat)))
        return h("td", points, " ", h("s", total), h("small.problem", t("score.back")), back_on)
    if seat in result.out:
        return h("td", points, " ", h("s", total), h("small.problem", t("table.out")))
    return h("td", points, " ", h("b", total))


def _signed(points: int) -> str:
    return f"{points:+}" if points else "0"
