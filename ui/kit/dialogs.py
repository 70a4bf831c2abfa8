"""Shows what appears over a screen: dialogs, short notices, and words for a screen reader."""

import asyncio
from collections.abc import Callable, Mapping
from itertools import count
from typing import TypeVar

from ui.browser import tasks, top_layer
from ui.browser.dom import Mount
from ui.kit.i18n import t
from ui.kit.markup import Child, Node, button, h, icon

Reply = TypeVar("Reply")

_dialogs, _toasts, _announcer = Mount("dialogs"), Mount("toasts"), Mount("announcer")
_open: list["Dialog"] = []
_numbers = count(1)
_announced: list[Node] = []
_toast_timer: asyncio.TimerHandle | None = None
_toast_text = ""  # This toast is showing now.
_toast_takers: list[Callable[[str], object]] = []


class Dialog:
    """A dialog is modal. Its parts are functions, so that it follows a change of language.

    The focus starts on whatever has `autofocus`, or else on the title.
    """

    def __init__(
        self,
        title: Callable[[], Child],
        body: Callable[[], Child],
        footer: Callable[[], Child] = lambda: None,
        on_close: Callable[[], object] = lambda: None,
        classes: str = "",
    ) -> None:
        self._title, self._body, self._footer = title, body, footer
        self._on_close = on_close
        self._classes = classes
        self._id = f"dialog-{next(_numbers)}"

    @property
    def is_open(self) -> bool:
        return self in _open

    def open(self) -> "Dialog":
        _open.append(self)
        redraw()
        self._announcer = Mount(f"{self._id}-says")
        self._hide = top_layer.show_modal(self._node, self.close)
        return self

    def close(self) -> None:
        if self.is_open:
            self._hide()
            self._announcer.render()
            _open.remove(self)
            redraw()
            tasks.call(self._on_close)

    def redraw(self) -> None:
        redraw()

    def _draw(self) -> Node:
        footer = h("div.dialog-footer", self._footer())
        close = button(icon("close"), self.close, "quiet round", aria_label=t("common.close"))
        self._node = h(
            "dialog.dialog.paper",
            h("div.dialog-header", h("h2", self._title(), id=self._id, tabindex=-1), close),
            h("div.dialog-body", self._body(), tabindex=0),
            footer if footer.children else None,
            h("div.sr-only", id=f"{self._id}-says", key="says", aria_live="polite"),
            key=self._id,
            classes=self._classes,
            aria_labelledby=self._id,
        )
        return self._node


def redraw() -> None:
    _dialogs.render(dialog._draw() for dialog in _open)


def turn_page(heading: str) -> None:
    """Draws a dialog's new content, to be read from the heading that the selector finds."""
    redraw()
    top_layer.start_page(heading)


def any_open() -> bool:
    return bool(_open)


def close_all() -> None:
    for dialog in reversed(_open[:]):
        dialog.close()


async def ask(title: str, text: Child, choices: Mapping[Reply, Child]) -> Reply | None:
    """Returns the answer whose button is pressed, or None. The first is the main one."""
    answered: asyncio.Future[Reply | None] = asyncio.get_event_loop().create_future()

    def settle(answer: Reply | None) -> None:
        if not answered.done():
            answered.set_result(answer)
        dialog.close()

    def choice(place: int, answer: Reply) -> Node:
        return button(choices[answer], lambda: settle(answer), "" if place else "primary")

    dialog = Dialog(
        lambda: title,
        lambda: h("p", text),
        lambda: [choice(place, answer) for place, answer in enumerate(choices)],
        on_close=lambda: settle(None),
        classes="confirm",
    )
    dialog.open()
    return await answered


def menu_item(sign: str, label: str, act: Callable[[], object], **more: str) -> Node:
    """Makes a button that closes the dialog that it is in, and then acts."""

    def choose() -> object:
        _open[-1].close()
        return act()

    return button((icon(sign), label), choose, "", **more)


def toast(text: str) -> None:
    """Shows a notice that goes by itself, after long enough to read it."""
    global _toast_timer, _toast_text
    if _toast_timer:
        _toast_timer.cancel()
    _toast_text, _toast_timer = text, tasks.later(toast_time(text), _end_toast)
    if _toast_takers and not _open:
        _toasts.render()
        _toast_takers[-1](text)
        return
    notice = h("p.toast", text, key=next(_numbers), popover="manual")
    _toasts.render(notice)
    _say_in_dialog(text)
    top_layer.show_notice(notice)


def toast_time(text: str) -> float:
    return 3 + len(text) / 20


def take_toasts(show: Callable[[str], object]) -> Callable[[], None]:
    """Lets a screen with no free room show toasts in its own place. Returns the way to stop."""

    def show_again() -> None:
        if _toast_text:
            toast(_toast_text)

    def stop() -> None:
        _toast_takers.remove(show)
        show_again()

    _toast_takers.append(show)
    show_again()
    return stop


def _end_toast() -> None:
    global _toast_text
    _toast_text = ""
    _toasts.render()


def announce(text: str) -> None:
    """Has a screen reader say this next. The last few texts stay for it to reach."""
    _announced[:] = [*_announced[-5:], h("p", text, key=next(_numbers))]
    _announcer.render(_announced)
    _say_in_dialog(text)


def _say_in_dialog(text: str) -> None:
    """A modal dialog silences the rest of the page."""
    if _open:
        _open[-1]._announcer.render(h("p", text, key=next(_numbers)))


def forget_announcements() -> None:
    _announced.clear()
    _announcer.render()
