"""Playing with friends in separate browsers, through a real Mosquitto on loopback."""

import os
import re
from contextlib import ExitStack
from itertools import count

import pytest
from playwright.sync_api import expect

from e2e import online
from e2e.broker import MOSQUITTO, Broker, free_port
from e2e.harness import axe_violations, fetched_before_playable, visit, wait_playable, wait_ready
from e2e.playing import faces

BROKER_DOWN = r"WebSocket connection to 'ws://127\.0\.0\.1:\d+/' failed"
# Notes what the page asks of a phone.
PHONE = """
    window.asked = [];
    navigator.vibrate = () => asked.push("buzz");
    const lock = {release: () => asked.push("sleep")};
    navigator.wakeLock.request = async () => (asked.push("awake"), lock);
"""


@pytest.fixture
def new_broker(host):
    """Starts a broker, and puts it in the site's relays.json."""
    if not MOSQUITTO and not os.environ.get("CI"):
        pytest.skip("online play in a browser: install mosquitto to test it")
    with ExitStack() as brokers:

        def start():
            broker = brokers.enter_context(Broker())
            host.relays.append(broker.url)
            return broker

        yield start


@pytest.fixture
def device(new_page, watch):
    watch.allow(BROKER_DOWN)
    numbers = count(4)  # which deal short matches
    return lambda **options: online.load_dice(
        new_page(settings={"pace": "instant"}, **options), next(numbers)
    )


def names(page):
    return page.locator("#seats strong")


def notice(page, name):
    expect(page.locator(f'[data-notice="{name}"]')).to_be_visible()


def own_cards_only(pages, match):
    for seat, page in enumerate(pages, 1):
        view = match.view(seat)
        expect(page.locator("#table")).to_have_attribute("data-move", str(view.move))
        assert sorted(faces(page)) == sorted(view.table.cards)
        public = {card for event in view.table.history for card in event.cards}
        assert set(faces(page, "body")) <= public | set(view.table.cards)


@pytest.mark.parametrize("game", ["loba", "descarte"])
def test_three_browsers_finish_a_match_through_reloads_and_a_broker_restart(
    game, new_broker, device
):
    broker = new_broker()
    pages = host, guest, other = device(), device(locale="es-AR"), device(locale="tr")
    link = online.open_room(host, game, hands=1)
    expect(host.locator("#start")).to_be_disabled()
    online.seat(guest, link)
    online.seat(other, link)
    online.start(pages)
    for moves, page in ((1, guest), (2, host)):
        match = online.play_until(pages, game, lambda match, moves=moves: len(match.moves) >= moves)
        page.reload()
        wait_playable(page)
        own_cards_only(pages, match)
    online.play_until(pages, game, lambda match: len(match.moves) >= 3)
    broker.stop()
    broker.start()
    match = online.play_until(pages, game, lambda match: match.winner)
    assert match.header.seed.startswith("f72d50"), "the dice are no longer loaded"
    for page in (guest, other):
        expect(page.locator("#verdict")).to_have_attribute("data-verdict", "agrees")
    expect(guest.locator("#verdict")).to_have_text(
        "Partida limpia: todo lo que viste coincide con el registro, y vos también mezclaste."
    )
    assert axe_violations(guest) == []

    other.evaluate("location.hash = 'history'")
    expect(other.locator('#screen a[href^="#history="]')).to_have_count(1)
    other.go_back()
    expect(other.locator("#verdict")).to_have_attribute("data-verdict", "agrees")
    host.locator("#rematch").click()
    for page in pages:
        expect(page.locator("#table")).to_have_attribute("data-move", "0")
    rematch = online.saved_match(host, game)
    assert rematch.header.seed != match.header.seed and rematch.header.names == match.header.names
    own_cards_only(pages, rematch)


def test_the_room_from_the_first_knock_to_its_closing(new_broker, device):
    first, _ = new_broker(), new_broker()
    host, guest = device(), device(locale="es-AR")
    guest.add_init_script(PHONE)
    link = online.open_room(host, "descarte", limit=77)
    host.locator("#own-name").fill("Ana")
    expect(host.locator(".online-code .qr")).to_have_count(1)

    # The host has gone to send the link.
    host.evaluate("location.hash = ''")
    notice(online.follow_link(guest, link), "knocking")
    assert axe_violations(guest) == []
    host.go_back()
    expect(host.locator("#start")).to_be_enabled()
    assert host.locator("#invite").input_value() == link
    first.stop()
    guest.evaluate("dispatchEvent(new Event('online'))")  # as on a change of network

    guest.locator("#own-name").fill("<b>Rosa</b>")
    expect(guest.locator(".online-rules")).to_contain_text("77")
    host.locator("#add-bot").click()
    expect(names(guest)).to_have_text(["Ana", "<b>Rosa</b>", "Pingüino"])
    assert axe_violations(host) == axe_violations(guest) == []
    names(host).last.click()
    host.get_by_role("radio", name="Expert").check()
    expect(guest.locator("#seats")).to_contain_text("Expert")
    host.locator("#remove").click()
    names(host).first.click()
    host.locator('[data-swap="2"]').click()
    expect(names(guest)).to_have_text(["<b>Rosa</b>", "Ana"])
    names(host).first.click()
    host.locator('[data-swap="2"]').click()

    pages = host, guest
    online.start(pages)
    host.locator("#chat").click()
    host.locator('[data-phrase="hurry"]').click()
    expect(guest.locator("#announcer")).to_contain_text("Ana: ¡Dale, che!")
    online.play_until(pages, "descarte", lambda match: match.turn == 1)
    expect(guest).not_to_have_title(re.compile("Te toca"))
    guest.evaluate("asked.push('waiting')")
    online.play_until(pages, "descarte", lambda match: match.turn == 2)
    expect(guest).to_have_title(re.compile("^¡Te toca!"))
    asked = guest.evaluate("asked")
    assert "awake" in asked and asked[-2:] == ["waiting", "buzz"]
    for page in pages:
        expect(page.locator('button [data-icon="hint"]')).to_have_count(0)

    # The guest wanders off, a bot plays, and they take the seat back.
    guest.evaluate("location.hash = ''")
    expect(host.locator('[data-seat="2"] [data-presence="away"]')).to_be_visible()
    assert guest.evaluate("asked").pop() == "sleep"
    host.locator('[data-stand-in="2"]').click()
    match = online.play_until([host], "descarte", lambda match: match.turn == 1)
    assert axe_violations(host) == []
    guest.locator('#lobby a[href^="#join="]').click()
    expect(host.locator('[data-seat="2"] [data-presence="here"]')).to_be_visible()
    own_cards_only(pages, match)

    host.locator(".bar-menu button").click()
    host.locator("#end-room").click()
    host.locator("#dialogs .dialog-footer .primary").click()
    notice(host, "closed")
    notice(guest, "ended")
    guest.evaluate("location.hash = ''")
    expect(guest.locator("[data-notice]")).to_have_count(0)
    expect(guest.locator('#lobby a[href^="#join="]')).to_have_count(0)
    guest.go_back()
    notice(guest, "ended")


def test_what_cannot_work_says_what_to_do(host, device, watch):
    watch.allow("503")
    host.intercept = lambda handler: "relays" in handler.path and not handler.send_error(503)
    page = visit(device(), "host=loba")
    notice(page, "site_down")
    host.intercept = lambda handler: False
    page.get_by_role("button", name="Try again").click()
    notice(page, "no_relays")
    assert axe_violations(page) == []
    for fragment, name in (("join=1abc", "bad_link"), ("join=2" + "a" * 112, "newer")):
        page.evaluate("to => location.hash = to", fragment)
        notice(page, name)

    host.relays.append(f"ws://127.0.0.1:{free_port()}")
    page.reload()
    wait_ready(page)
    page.evaluate("location.hash = 'host=loba'")
    expect(page.locator(".online-invite .problem")).to_contain_text("No message broker")
    page.goto(page.locator("#invite").input_value())
    notice(page, "no_broker")
    page.go_back()
    page.locator("#end-room").click()
    page.locator("#dialogs .dialog-footer .primary").click()
    notice(page, "closing")

    page.evaluate("Object.defineProperty(window, 'isSecureContext', {value: false})")
    page.evaluate("location.hash = 'host=descarte'")
    notice(page, "insecure")


def test_solo_play_fetches_no_online_code_first_and_opens_no_socket(host, device):
    page = device()
    host.relays.append(f"ws://127.0.0.1:{free_port()}")
    sockets = []
    page.on("websocket", sockets.append)
    wait_playable(visit(page, "loba"))
    assert not any(map(online.is_online_file, fetched_before_playable(page)))
    page.wait_for_load_state("networkidle")
    assert not sockets
    page.evaluate("location.hash = 'host=loba'")
    expect(page.locator("#invite")).to_be_visible()
    assert sum(map(online.is_online_file, set(host.requests))) == 3
