"""The screen for a link whose text does not unpack."""

from ui import screen
from ui.i18n import t
from ui.sharing.links import BadLink


def show_bad_link(error: BadLink) -> None:
    screen.show_problem("error.link_title", lambda: t(error.key))
