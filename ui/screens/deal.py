"""`#deal=PACKED`: play the same deal as whoever sent the link."""

from engine import Match
from ui import screen, solo
from ui.house.names import own_name
from ui.i18n import t
from ui.markup import button, h
from ui.sharing.bad_link import show_bad_link
from ui.sharing.invitation import table_laid
from ui.sharing.links import BadLink
from ui.sharing.match_link import for_one, unpack_match


async def show(argument: str) -> None:
    try:
        match, seat = unpack_match(argument)
    except BadLink as error:
        show_bad_link(error)
        return
    header = for_one(match.header, seat, own_name())
    screen.show(
        lambda: screen.page(
            t("deal.title"),
            h(
                "div.laid",
                h("h2", t(f"game.{header.game}")),
                h("p", t("deal.about")),
                table_laid(header),
                button(t("deal.play"), lambda: solo.play(Match(header)), "primary", id="play-deal"),
            ),
        )
    )
