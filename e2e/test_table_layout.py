"""The fullest tables, at every size that must work."""

import pytest
from playwright.sync_api import expect

from e2e import crowded
from e2e.harness import axe_violations
from e2e.playing import drawn, open_record

SIZES = [(360, 640), (390, 844), (844, 390), (1280, 800)]

# A card is readable when its rank and the sign under it are on top, and the rank is large enough.
FAULTS = """() => {
    const faults = [], root = document.documentElement;
    if (root.scrollHeight > innerHeight || root.scrollWidth > innerWidth) faults.push("scrolls");
    const onTop = (element, x, y) => element.contains(document.elementFromPoint(x, y));
    for (const part of document.querySelectorAll("#table :is(button, .card, .seat, .chip)")) {
        const box = part.getBoundingClientRect(), name = part.ariaLabel ?? part.textContent;
        if (box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight) {
            faults.push(`clipped: ${name}`);
        }
        if (!onTop(part, box.left + box.width / 2, box.top + box.height / 2)
            && !part.matches(".meld .card, .back:has(+ .back)")) faults.push(`covered: ${name}`);
        if (!part.matches("[data-rank]")) continue;
        const corner = getComputedStyle(part, "::after"), px = key => parseFloat(corner[key]);
        const reach = px("marginLeft") + px("width") * (1 + (px("scale") || 1)) / 2;
        const x = box.left + px("left") + reach - 2, top = box.top + px("top");
        const bottom = top + px("height") + px("paddingBottom");
        if (!onTop(part, x, top + 3) || !onTop(part, x, bottom - 2)) {
            faults.push(`hidden corner: ${name}`);
        }
        if (px("fontSize") < 14) faults.push(`tiny: ${name}`);
    }
    const felt = document.querySelector(".felt").getBoundingClientRect();
    for (const part of document.querySelectorAll(".felt :is(button, .chip)")) {
        const box = part.getBoundingClientRect();
        if (box.top < felt.top - 1 || box.bottom > felt.bottom + 1) faults.push("off the felt");
    }
    return faults;
}"""


@pytest.mark.parametrize("locale", ["es-AR", "tr-TR"])
@pytest.mark.parametrize("record", [crowded.LOBA, crowded.DESCARTE], ids=["loba", "descarte"])
def test_a_crowded_table_fits(new_page, record, locale):
    page = new_page(locale=locale)
    open_record(page, record)
    expect(page.locator('[data-seat="4"] .seat-name')).to_have_text('<b>Tío</b> & "Cía"')
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        drawn(page)
        assert page.evaluate(FAULTS) == [], (width, height)
        if locale == "es-AR":
            assert not axe_violations(page), (width, height)


def test_descarte_at_a_glance(page):
    open_record(page, crowded.DESCARTE)
    expect(page.locator(".chip")).to_have_text(["Play goes right", "Named: cups", "Owed: 7 cards"])
    expect(page.locator('[data-seat="6"] .flag')).to_have_text("Last card!")
    page.locator("#open-menu").click()
    assert not axe_violations(page)
