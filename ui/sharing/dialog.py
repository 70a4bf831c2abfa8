"""The one dialog that every link is shared through."""

from ui import dialogs
from ui.browser import clipboard
from ui.browser.dom import find
from ui.i18n import t
from ui.markup import Child, button, h, icon
from ui.sharing.qr import qr_node

_FITS_A_CHAT = 4000


async def share(title: str, url: str, text: str = "") -> None:
    """Offers the system's sheet, the clipboard and a QR code. `text` goes before the link."""
    code = await qr_node(url)
    if find("#shared-link"):  # a second tap, made while this was on its way
        return
    has_sheet = clipboard.has_share_sheet()

    def body() -> Child:
        return h(
            "div.sharing",
            code or h("p.note", t("sharing.too_long_for_qr")),
            h("p.sharing-text", text) if text else None,
            h("input", id="shared-link", value=url, readonly=True, aria_label=t("sharing.link")),
            h("p.problem", t("sharing.too_long_for_chat")) if len(url) >= _FITS_A_CHAT else None,
        )

    async def send() -> None:
        if not await clipboard.share_sheet(title, text, url):
            await copy_link()

    async def copy_link() -> None:
        await copy(f"{text}\n{url}" if text else url)

    def footer() -> Child:
        return [
            button([icon("share"), t("sharing.send")], send, "primary") if has_sheet else None,
            button(t("sharing.copy"), copy_link, "" if has_sheet else "primary"),
        ]

    dialogs.Dialog(lambda: title, body, footer).open()


async def copy(text: str) -> None:
    dialogs.toast(t("sharing.copied" if await clipboard.copy(text) else "sharing.not_copied"))
