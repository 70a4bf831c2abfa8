"""The bar along the top, and what its buttons open."""

from collections.abc import Callable

from ui import settings
from ui.browser import loader, tasks
from ui.dialogs import Dialog
from ui.i18n import t
from ui.markup import Child, Kept, Node, button, h, icon, link_button
from ui.table import narration, pad
from ui.table.controls import Controls
from ui.table.reply import with_dip
from ui.table.scene import Scene


def bar(controls: Controls, kept: Kept) -> Child:
    scene = controls.scene

    def tool(name: str, label: str, opens: Callable[[], object], disabled: bool = False) -> Node:
        return kept.node(name, disabled, lambda: _tool(name, label, opens, disabled=disabled))

    hint = tool("hint", "table.hint", controls.hint, disabled=not scene.playing)
    return (
        h("div.bar-menu", tool("menu", "table.menu", lambda: _open_menu(controls))),
        kept.node("title", (scene.hand, scene.view.pot), lambda: _title(scene)),
        h(
            "div.bar-tools",
            controls.extras.tools(),
            hint if controls.session.helps else None,
            tool("pad", "score.pad", lambda: pad.open_pad(lambda: controls.scene)),
        ),
        kept.node("seal", None, lambda: _seal(controls)),
    )


def _title(scene: Scene) -> Node:
    view = scene.view
    facts = [t("table.hand", number=scene.hand)]
    if view.rules["hands"] >= scene.hand:
        facts = [t("table.hand_of", number=scene.hand, last=view.rules["hands"])]
    if view.pot:
        facts.append(t("table.pot", count=view.pot))
    name = h("h1", t(f"game.{view.game}"), tabindex=-1)
    return h("div.bar-title", name, h("p", " · ".join(facts)))


def _seal(controls: Controls) -> Node:
    start = controls.session.seed_hash[:8]
    return h(
        "button.seal",
        icon("shield"),
        start,
        type="button",
        aria_label=f"{t('table.fairness')} {start}",
        on_click=with_dip(lambda: _open_fairness(controls)),
    )


def open_log(controls: Controls) -> None:
    def lines() -> Node:
        scene = controls.scene
        events = reversed(scene.table.history)
        return h("ol.log", (h("li", narration.sentence(scene, e)) for e in events), reversed=True)

    Dialog(lambda: t("table.log"), lines).open()


def _tool(name: str, label: str, on_click: Callable[[], object], **more: object) -> Node:
    text = t(label)
    more |= {"key": name, "id": f"open-{name}", "aria_label": text, "title": text}
    return button(icon(name), with_dip(on_click), "quiet round", **more)


def _open_menu(controls: Controls) -> None:
    def item(name: str, label: str, opens: Callable[[], object]) -> Node:
        def choose() -> None:
            menu.close()
            tasks.call(opens)

        return button((icon(name), t(label)), choose, data_do=name)

    def toggle_sound() -> None:
        settings.put("sound", not settings.get("sound"))
        menu.redraw()

    def items() -> Node:
        sound = "sound" if settings.get("sound") else "muted"
        return h(
            "div.stack.menu",
            item("book", "table.rules", lambda: _open_rules(controls)),
            item("log", "table.log", lambda: open_log(controls)),
            item("settings", "table.settings", _open_settings),
            button((icon(sound), t(f"table.{sound}")), toggle_sound, data_do="sound"),
            item("shield", "table.fairness", lambda: _open_fairness(controls)),
            controls.extras.menu(),
            link_button((icon("home"), t("common.home")), ""),
        )

    menu = Dialog(lambda: t("table.menu"), items).open()


async def _open_rules(controls: Controls) -> None:
    view = controls.scene.view
    await (await loader.load_module("ui.house.help")).open_rules(view.game, view.rules)


async def _open_settings() -> None:
    await (await loader.load_module("ui.preferences")).open_settings()


async def _open_fairness(controls: Controls) -> None:
    await (await loader.load_module("ui.fairness.check")).open_fairness(controls.session)
