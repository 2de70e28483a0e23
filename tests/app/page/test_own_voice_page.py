"""Recording from a phone, over plain HTTP."""

import pytest

from tests.app.test_own_voice import TAKE
from tests.locales import made_up
from tests.web.fixtures import TV, assert_accessible, assert_no_english, tap, tap_twice
from tests.web.served import QUICK

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect


def test_a_call_is_refused_dropped_kept_and_removed(serve, visit, made_up_folder, tmp_path):
    box = serve(f'language = "xx"\n{QUICK}', prelude=made_up.prelude(made_up_folder), blips=False)
    page = visit(f"{box.network_url}/voice#code={box.code}")
    tv = visit(f"{box.url}/voice", TV)
    asked = []
    page.on("request", lambda request: asked.append(request.url.partition("?")[0]))

    def button(words):
        return page.locator("dialog").get_by_role("button", name=made_up.made_up(words)).last

    def hand_over(words, sound):
        (tmp_path / "sound").write_bytes(sound)
        with page.expect_file_chooser() as chooser:
            tap(button(words))
        chooser.value.set_files(tmp_path / "sound")
        return chooser.value.element

    one = page.locator("#calls button").first
    tap_twice(one)
    assert hand_over("Record it", TAKE[:44]).get_attribute("capture") is not None
    expect(page.locator(".problem")).to_contain_text(made_up.made_up("It is"))
    page.errors.clear()  # the browser logs a refusal
    assert_no_english(page)
    assert_accessible(page)

    hand_over("Choose a file", TAKE)
    tap_twice(button("Throw it away"))
    hand_over("Choose a file", TAKE)
    expect(button("Keep this recording")).to_be_visible()
    assert_no_english(page)
    tap_twice(button("Keep this recording"))
    expect(tv.locator("#calls .kept")).to_have_count(1)
    expect(page.locator("dialog")).to_have_count(0)
    assert sum(url.endswith("/keep") for url in asked) == 1
    assert [clip["key"] for clip in box.get("recordings")["clips"] if clip["kept"]] == ["call_1"]

    tap(one)
    tap_twice(button("Remove"))
    expect(page.locator("dialog")).to_have_count(2)
    tap(button("Remove"))
    expect(tv.locator("#calls .kept")).to_have_count(0)
