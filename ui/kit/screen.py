"""Draws the one screen that is showing."""

from collections.abc import Callable
from typing import NamedTuple

from ui.browser import dom, frames, loader
from ui.browser.dom import Mount
from ui.kit import dialogs
from ui.kit.i18n import t
from ui.kit.markup import Child, Node, h, icon, link_button


class Showing(NamedTuple):
    draw: Callable[[], Child]
    after_draw: Callable[[], object] = lambda: None
    on_hide: Callable[[], object] = lambda: None


_NOTHING = Showing(lambda: None)
_mount = Mount("screen")
_showing = _NOTHING
_on_leave: list[Callable[[], object]] = []


def show(draw: Callable[[], Child], **hooks: Callable[[], object]) -> None:
    """Draws a screen now, and again at every `redraw`. A route may show several in turn."""
    global _showing
    _hide()
    _showing = Showing(draw, **hooks)
    loader.screen_shown()
    redraw()
    dom.focus_first("#screen h1[tabindex]")


def redraw() -> None:
    _mount.render(_showing.draw())
    _showing.after_draw()


def redraw_soon() -> None:
    """Draws the screen in the coming frame, once however often that is asked for."""
    frames.request(redraw)


def redraw_with_dialogs() -> None:
    redraw()
    dialogs.redraw()


def mark(name: str, value: str) -> None:
    """Sets an attribute of the screen's outermost element, until it is next drawn."""
    outermost = _mount.children[0]
    dom.update(outermost, outermost.attributes | {name: value})


def on_leave(clean_up: Callable[[], object]) -> None:
    """Has that function run once, when the player goes to another route."""
    _on_leave.append(clean_up)


def leave() -> None:
    _hide()
    while _on_leave:
        _on_leave.pop()()
    dialogs.close_all()


def _hide() -> None:
    global _showing
    hidden, _showing = _showing, _NOTHING
    hidden.on_hide()
    _mount.render()


def page(title: str, *body: Child, back: str = "") -> Node:
    """Returns the frame of every screen but the lobby and the table. `back` is a route."""
    return h(
        "main.page.baize",
        h(
            "header.page-header.wood",
            link_button(icon("back"), back, "quiet round", aria_label=t("common.back")),
            h("h1", title, tabindex=-1),
        ),
        h("div.page-body.paper", body),
    )


def show_problem(
    title_key: str, message: Callable[[], str], ways_on: Callable[[], Child] | None = None
) -> None:
    """Shows a dead end with its cause. Unless other buttons are given, it offers the way home."""

    def draw() -> Node:
        buttons = ways_on() if ways_on else link_button(t("common.home"), "", "primary")
        return page(t(title_key), h("p", message(), role="alert"), h("div.row", buttons))

    show(draw)
