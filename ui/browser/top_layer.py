"""Shows dialogs and notices in the browser's top layer, above the rest of the page."""

from collections.abc import Callable

from ui.browser import dom, events, loader
from ui.browser.nodes import Node


def show_modal(dialog: Node, on_dismiss: Callable[[], object]) -> Callable[[], None]:
    """Returns the way to close it. Escape or a press on the backdrop calls `on_dismiss`."""
    element = dom.find(dialog.number)
    stops = [
        events.listen(element, "close", lambda _: on_dismiss()),
        events.listen(element, "mousedown", lambda press: press.target == element and on_dismiss()),
    ]
    element.showModal()
    dom.focus(element.querySelector("[autofocus]") or element.querySelector("h2"))

    def close() -> None:
        for stop in stops:
            stop()
        element.close()  # This gives the focus back.

    return close


def start_page(heading: str) -> None:
    """Scrolls a dialog back to its top, and focuses the heading that the selector finds in it."""
    element = dom.find(heading)
    element.closest("dialog").querySelector(".dialog-body").scrollTop = 0
    dom.focus(element)


def show_notice(notice: Node) -> None:
    """Shows a popover above any dialog, and clear of buttons, cards and seats."""
    element = dom.find(notice.number)
    if hasattr(element, "showPopover"):
        element.showPopover()
    loader.page.placeNotice(element)
