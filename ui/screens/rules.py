"""`#rules=…`: house rules that someone sent, to read, play or keep."""

from urllib.parse import quote_plus

from engine.game import load_game
from engine.options import write_rules
from ui import screen
from ui.browser import address
from ui.house import describe, help, keeping, seating
from ui.house.link import unpack_rules
from ui.i18n import t
from ui.markup import Node, button, h, link_button
from ui.sharing.bad_link import show_bad_link
from ui.sharing.links import BadLink


async def show(argument: str) -> None:
    try:
        game, rules = unpack_rules(argument)
    except BadLink as error:
        show_bad_link(error)
        return

    def set_table() -> None:
        seating.remember_rules(load_game(game), rules)
        address.go(f"setup={game}")

    def draw() -> Node:
        play = f"new={game}&rules={quote_plus(write_rules(rules))}"
        return screen.page(
            t("house.title"),
            h("p", t("house.received", game=t(f"game.{game}"))),
            h("div.rules-field", h("p", h("strong", describe.summary(game, rules)))),
            h(
                "div.page-actions",
                link_button(t("house.play_bot"), play, "primary"),
                button(t("setup.title"), set_table),
                button(t("house.keep"), lambda: keeping.ask_name(game, rules)),
            ),
            h("h2.part-title", help.title(game)),
            help.rules_page(game, rules),
        )

    await help.load_pictures(game)
    screen.show(draw)
