"""The settings as controls. Each takes effect at once."""

from functools import partial

from engine.header import LONGEST_NAME
from ui import dialogs, i18n, language, screen, settings
from ui.browser.dom import find
from ui.credits import open_credits
from ui.house import names
from ui.house.controls import choices
from ui.i18n import t
from ui.markup import Child, Node, button, h


async def open_settings() -> None:
    if find("dialog .settings"):  # a second tap, made while this was on its way
        return
    dialogs.Dialog(lambda: t("settings.title"), controls).open()


def controls() -> Child:
    return h(
        "div.settings",
        map(_control, settings.CHOICES),
        button(t("credits.title"), open_credits, "settings-credits"),
    )


def name_field() -> Node:
    """For matches yet to start, so it is not offered at a table."""
    typed = find("#own-name")
    box = h(
        "input",
        id="own-name",
        value=typed.value if typed else names.own_name(),
        placeholder=t("name.you"),
        maxlength=LONGEST_NAME,
        autocomplete="nickname",
        on_input=names.remember_name,
    )
    return h("label.field.option", t("settings.name"), box)


def _control(name: str) -> Node:
    values, change = settings.CHOICES[name], partial(_change, name)
    if isinstance(values[0], bool):
        return h(
            "label.option.switch",
            h("span", h("strong", t(f"settings.{name}")), h("small", t(f"settings.{name}.about"))),
            h(
                "input",
                type="checkbox",
                role="switch",
                checked=settings.get(name),
                on_change=change,
            ),
            data_setting=name,
        )
    labels = {value: _label(name, value) for value in values}
    return h(
        "fieldset.option",
        h("legend", t(f"settings.{name}")),
        choices(f"setting-{name}", labels, settings.get(name), change),
        data_setting=name,
    )


def _label(name: str, value: str) -> str:
    if name == "language":
        return i18n.LANGUAGES.get(value) or t("settings.language.browser")
    return t(f"settings.{name}.{value}")


async def _change(name: str, value: object) -> None:
    settings.put(name, value)
    if name == "language":
        await language.load()
    screen.redraw()
    dialogs.redraw()
