from types import SimpleNamespace

import ifaddr
import pytest

from catbox.devices.audio.settings import SoundSettings
from catbox.devices.audio.vocabulary import LINES, clip_words
from catbox.web.address import Address
from catbox.web.bridge import WebOutput
from catbox.web.settings import WebSettings
from catbox.web.site import Site
from tests.table import Table


@pytest.mark.parametrize(
    ("listen", "own", "numbers"),
    [
        ("127.0.0.1", ["192.168.1.23"], None),
        ("0.0.0.0", ["127.0.0.1", "10.8.0.2", "192.168.1.23"], "192.168.1.23"),
        ("0.0.0.0", ["127.0.0.1"], None),
    ],
)
def test_only_an_address_that_a_phone_could_use_is_spoken(monkeypatch, listen, own, numbers):
    card = SimpleNamespace(ips=[SimpleNamespace(ip=each, is_IPv4=True) for each in own])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [card])
    assert Address(WebSettings(listen=listen)).numbers == numbers


def test_the_code_is_spoken_but_not_written(monkeypatch, tmp_path):
    monkeypatch.setattr(Address, "numbers", "10.0.0.7")
    bare = Site(WebSettings(), SoundSettings(), None, {}, {"/": []}, (), lambda: None, list)
    web = WebOutput(Table().box, bare, tmp_path, port=0)
    assert web.spoken_address() is None  # until the pages are up
    web.open(lambda cue: None)
    line, port = web.spoken_address(), web.url.split(":")[2].rstrip("/")
    web.close()
    assert line.text == f"On a phone, go to 10.0.0.7:{port}"
    assert " ".join(str(clip_words(LINES).get(word, word)) for word in line.words) == (
        f"On a phone, go to 1 0 dot 0 dot 0 dot 7 colon {' '.join(port)} "
        f"The code is {' '.join(web.code)}"
    )
