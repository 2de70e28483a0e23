"""Damaged messages, to a running server and to the display's reader."""

import json
from binascii import crc32
from collections import Counter

import pytest

from firmware.protocol import Reader
from tests.endurance.mangling import ROUNDS, mangled
from tests.web.served import QUICK, Served
from tests.web.stream import Streams

COMMANDS = {
    "kitty": [
        {"do": "setup", "rules": {"format": "timed", "minutes": 5}, "names": {"red": "Gran"}},
        {"do": "setup", "head_starts": {"red": 150}, "bots": ["cat", "blue"]},
        {"do": "overrule", "player": "red", "verdict": "escaped", "throw": 1},
        {"do": "start"},
    ],
    "cards": [
        {"do": "sit", "colour": "red", "name": "Gran", "seat": {"bot": "sound"}},
        {"do": "hand", "colour": "red", "cards": [1, 2, 3, 9]},
    ],
}
BODIES = {
    "volume": {"percent": 50},
    "seats/free": {"player": "red", "token": "abc"},
    "voice": {"words": ["chant", 12, {"name": "Gran", "seat": "red"}]},
}
QUERIES = ("history?limit=5&before=3", "history/1", "export/trace?game=1", "calls/7")
REPORT = {"type": "report", "now": 9.5, "upto": 9, "edges": [[8, "red", True]], "sync": [1, 2]}


@pytest.fixture
def box(tmp_path):
    served = Served(tmp_path, QUICK)
    yield served
    served.kill()  # which fails on any traceback in its log


def check(answer, statuses, sent):
    status, body, _ = answer
    assert status < 500, sent
    assert status == 200 or len(body["error"]) < 700, sent
    statuses[status] += 1


def test_requests(box):
    statuses = Counter()
    for game, commands in COMMANDS.items():
        box.post("host", {"game": game})
        bodies = [(f"games/{game}/commands", {"command": command}) for command in commands]
        for route, good in [*bodies, *BODIES.items()]:
            for body in mangled(json.dumps(good).encode(), ROUNDS // 15):
                check(box.ask("POST", f"/api/v1/{route}", body), statuses, body)
    for good in QUERIES:
        for path in mangled(good.encode(), ROUNDS // 15):
            escaped = "".join(chr(b) if chr(b) in good else f"%{b:02X}" for b in path[:2000])
            check(box.ask("GET", f"/api/v1/{escaped}"), statuses, path)
    assert min(statuses[status] for status in (200, 400, 409)) > 10


def test_a_mats_reports(box):
    streams, errors = Streams(), 0
    reports = list(mangled(json.dumps(REPORT).encode(), ROUNDS // 2))
    try:
        for start in range(0, len(reports), 150):  # a stream's allowance is 200
            mat = streams(box)
            mat.send("take", role="mat")
            for report in reports[start : start + 150]:
                mat.send_text(report[:5000].decode(errors="replace"))
            errors += sum(event["type"] == "error" for event in mat.all_so_far())
    finally:
        streams.close()
    assert 0 < errors < len(reports)
    assert box.view["phase"] == "lobby"


def test_a_display_takes_a_line_whole_or_not_at_all():
    body = b"show|Throw 1|Gran 110"
    good, reader = b"%s|%08x\n" % (body, crc32(body)), Reader()
    for line in mangled(good, ROUNDS // 3):
        taken = [reader.feed(bytes([byte])) for byte in line + b"\n" + good]
        assert {"|".join(fields) for fields in taken if fields} == {body.decode()}
