"""The service worker: all works without the server, and updates arrive whole or not at all."""

import re

import pytest
from playwright.sync_api import expect

from e2e.harness import axe_violations, run_python, visit, wait_for_mark, wait_playable, wait_ready
from sobremesa.build import site as builder

NEW_TAGLINE = "A tagline from the next release"
STORED = """async () => {
    const name = (await caches.keys()).find(name => name.includes("site"));
    return (await (await caches.open(name)).keys()).map(request => request.url);
}"""


@pytest.fixture(scope="module")
def next_release(tmp_path_factory):
    """The same site with one English string changed."""
    strings = builder.catalogues()
    strings["en"]["lobby.tagline"] = NEW_TAGLINE
    folder = tmp_path_factory.mktemp("next")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(builder, "catalogues", lambda: strings)
        builder.build(folder)
    return folder


@pytest.fixture
def page(new_page):
    """A device that has visited once, and played nothing but a first deal of Loba."""
    page = visit(new_page(service_workers="allow"), "loba")
    expect(page.locator("#offline-notice")).to_be_visible()
    expect(page.locator("#offline-notice")).to_have_text("Ready to play offline")
    return page


def reached(page, step):
    return page.evaluate("step => sobremesa.reached.has(step)", step)


def reopen(page, fragment=""):
    page.goto("about:blank")
    return visit(page, fragment)


def look_for_update(page):
    """Check now, as the browser does by itself, and return how the install ended."""
    return page.evaluate(
        """async () => {
            const registration = await navigator.serviceWorker.getRegistration();
            await registration.update();
            const worker = registration.installing ?? registration.waiting;
            while (worker?.state === "installing") {
                await new Promise(resolve => worker.addEventListener("statechange", resolve));
            }
            return worker?.state ?? "redundant";
        }"""
    )


def test_after_one_visit_everything_works_with_the_server_gone(page, host, site):
    wait_for_mark(page, "settled")
    host.stop()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    wait_playable(reopen(page, "descarte"))
    expect(page.locator("#hand .spanish").first).to_be_visible()
    files = [file.relative_to(site).as_posix() for file in site.rglob("*") if file.is_file()]
    files = [path for path in files if path not in ("service-worker.js", "preview.png")]
    fetch_all = "paths => Promise.all(paths.map(async path => (await fetch(path)).ok))"
    assert page.evaluate(fetch_all, files) == [True] * len(files)
    page.goto("./?from=a-chat")
    wait_ready(page)
    page.locator("#lobby-language").select_option("tr")
    visit(page, "help=descarte")
    expect(page.locator("#screen h1")).to_be_visible()
    page.go_back()
    expect(page.locator(".offline-ready")).to_have_text("Çevrimdışı oynamaya hazır")


def test_a_return_starts_from_the_snapshot_and_survives_a_damaged_one(page):
    wait_for_mark(page, "settled")
    draw = "import random; result = random.random()"
    draws = [run_python(reopen(page), draw) for _ in range(2)]
    assert reached(page, "snapshot")
    assert draws[0] != draws[1]
    page.evaluate(
        """async () => {
            const name = (await caches.keys()).find(name => name.includes("snapshot"));
            const cache = await caches.open(name);
            const [key] = await cache.keys();
            const whole = await cache.match(key);
            await cache.put(key, new Response((await whole.blob()).slice(0, 1e6), whole));
        }"""
    )
    wait_playable(reopen(page, "loba"))
    assert not reached(page, "snapshot")


def test_an_update_waits_for_the_match_and_fetches_only_what_changed(page, host, next_release):
    wait_for_mark(page, "settled")
    [old_strings] = [url for url in page.evaluate(STORED) if "/en-" in url]
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    host.folder, host.requests = next_release, []
    assert look_for_update(page) == "installed"
    assert [path[:11] for path in host.requests if "/static/" in path] == ["/static/en-"]
    expect(page.locator("#table")).to_have_attribute("data-playing", re.compile(".*"))
    expect(page.locator("#update")).to_be_hidden()
    page.evaluate("location.hash = ''")
    expect(page.locator("#update")).to_be_visible()
    expect(page.get_by_text(NEW_TAGLINE)).to_have_count(0)
    assert not axe_violations(page)
    host.stop()
    page.locator("#update-now").click()
    expect(page.get_by_text(NEW_TAGLINE)).to_be_visible()
    wait_playable(visit(page, "loba"))
    expect(page.locator("html")).to_have_attribute("data-offline", "ready")
    # The old files go once the new worker is in charge, which can take leaving the page.
    for _ in range(5):
        if old_strings not in page.evaluate(STORED):
            break
        wait_playable(reopen(page, "loba"))
        expect(page.locator("html")).to_have_attribute("data-offline", "ready")
    assert old_strings not in page.evaluate(STORED)


def test_a_tab_left_on_the_old_release_keeps_its_own_files(page, host, next_release):
    [old_strings] = [url for url in page.evaluate(STORED) if "/en-" in url]
    host.folder = next_release
    other = visit(page.context.new_page())
    other.evaluate("() => { sobremesa.updateNow(); }")
    expect(other.get_by_text(NEW_TAGLINE)).to_be_visible()
    expect(other.locator("html")).to_have_attribute("data-offline", "ready")
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    assert NEW_TAGLINE not in page.evaluate("async url => (await fetch(url)).text()", old_strings)
    page.evaluate("location.hash = ''")
    expect(page.locator("#update")).to_be_visible()


def test_an_interrupted_update_leaves_the_old_release_working(page, host, next_release, watch):
    watch.allow("integrity")

    def send_a_stump(handler):
        if "/en-" not in handler.path:
            return False
        return handler.wfile.write(host.begin_sending(handler, length=100))

    host.folder, host.intercept = next_release, send_a_stump
    assert look_for_update(page) == "redundant"
    reopen(page)
    expect(page.locator("html")).to_have_attribute("data-offline", "ready")
    expect(page.get_by_text(NEW_TAGLINE)).to_have_count(0)
    expect(page.locator("#update")).to_be_hidden()
    look_for_update(page)  # Sees out any try that opening the page began.
    host.intercept = lambda handler: False
    assert look_for_update(page) == "installed"
    expect(page.locator("#update")).to_be_visible()


def test_an_edit_to_relays_json_gets_past_the_service_worker(page, host):
    host.relays = ["ws://127.0.0.1:1"]
    read = "async () => (await fetch('relays.json')).json()"
    assert page.evaluate(read) == host.relays
    host.intercept = lambda handler: "relays" in handler.path and not handler.send_error(503)
    assert page.evaluate(read) == host.relays
    host.stop()
    assert page.evaluate(read) == host.relays
