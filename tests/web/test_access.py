"""Who may do what over HTTP, and what bad requests are told."""

import socket
import stat
import subprocess
import sys

import pytest

from catbox.core.errors import Refusal
from catbox.core.time import SECOND
from catbox.journal.history import history
from catbox.settings.reading import settings_from
from catbox.web import limits
from catbox.web.access import FILE, Access, Rights
from catbox.web.address import Address
from catbox.web.errors import HttpRefusal
from catbox.web.settings import WebSettings
from tests.web.served import PATIENCE, Served, eventually

COMMANDS = "games/kitty/commands"
CONTROLS = (COMMANDS, "family", "host", "volume", "seats/claim", "seats/free", "voice")


def wrong(code):
    return f"{(int(code) + 1) % 10**6:06}"


def test_it_listens_on_loopback_and_invites_no_phones_unless_asked():
    address = Address(WebSettings(), port=0)
    with address.bind() as listener:
        assert listener.getsockname()[0] == "127.0.0.1"
        assert address.public_url is None


def test_a_busy_port_is_refused_in_one_line(idle, tmp_path):
    flags = ["play", "--sim", "--port", str(idle.port), "--data", str(tmp_path)]
    run = [sys.executable, "-c", "from catbox.app.cli.main import main; main()", *flags]
    done = subprocess.run(run, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert f"Port {idle.port} is in use" in done.stderr


def test_pages_that_the_settings_asked_for_wait_for_their_port_while_the_mat_plays(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        (config := tmp_path / "catbox.toml").write_text(
            f"web = {{enabled = true, port = {port}}}\nsound.enabled = false"
        )
        flags = ["play", "--sim", "--config", config, "--data", tmp_path]
        with (log := tmp_path / "log").open("w") as file:
            box = subprocess.Popen(
                [sys.executable, "-m", "catbox", *flags], stdin=subprocess.DEVNULL, stdout=file
            )
        try:
            for words in (
                f"Port {port} is in use",
                "You can still play on the mat",
                "Put your mice",
            ):
                eventually(lambda words=words: words in log.read_text(), words)
            other.close()
            eventually(lambda: "The pages are working now" in log.read_text())
            with socket.create_connection(("127.0.0.1", port)) as line:
                line.sendall(b"GET /api/v1/box HTTP/1.1\r\nHost: localhost\r\n\r\n")
                assert b" 200 " in line.recv(100)
        finally:
            box.kill()
            box.wait()
    assert log.read_text().count("is in use") == 1


def test_a_request_whose_body_stalls_is_answered_and_dropped(serve):
    box = serve(prelude="import catbox.web.limits as limits; limits.LONGEST_IDLE = 1")
    with socket.create_connection(("127.0.0.1", box.port), timeout=PATIENCE) as line:
        line.sendall(b"POST /api/v1/volume HTTP/1.1\r\nHost: localhost\r\n")
        line.sendall(b'Content-Length: 15\r\n\r\n{"percent"')
        assert b" 408 " in line.makefile("rb").read()  # which ends only when the box hangs up


def test_listen_must_be_an_address():
    with pytest.raises(Refusal, match="listen must be an address"):
        settings_from({"web": {"listen": "everywhere"}})


@pytest.mark.parametrize("path", ["box", "scene", "inputs", "history", "records", "export/csv"])
def test_a_device_that_was_let_in_may_watch(idle, path):
    assert idle.ask("GET", f"/api/v1/{path}", key=idle.watching_key())[0] == 200


@pytest.mark.parametrize("path", CONTROLS)
@pytest.mark.parametrize(
    "sender",
    [{"network": True}, {"network": True, "Authorization": "Bearer é"}, {"X_Forwarded_For": "::1"}],
)
def test_control_needs_the_code(idle, path, sender):
    assert idle.post(path, **sender) == (401, {"error": "Enter the box's code first."})


@pytest.mark.parametrize("path", (*CONTROLS, "devices"))
def test_leave_to_watch_is_not_control(idle, path):
    assert idle.post(path, key=idle.watching_key())[0] == 401


def test_only_a_controller_is_shown_the_code(idle):
    watcher = idle.ask("GET", "/api/v1/join", key=idle.watching_key())[1]
    assert (watcher["url"], watcher["code"]) == (f"{idle.network_url}/phone", None)
    assert watcher["qr"] != idle.get("join")["qr"]
    assert idle.code in idle.log


def test_the_code_gives_a_key_that_outlives_a_restart(serve):
    box = serve()
    code = box.code
    assert box.post("unlock", {"code": wrong(code)}, network=True)[0] == 403
    key = box.post("unlock", {"code": f" {code[:3]} {code[3:]}"}, network=True)[1]["key"]
    box.restart()
    assert box.post("volume", {"percent": 5}, network=True, Authorization=f"Bearer {key}")[0] == 200
    assert box.code == code
    assert stat.S_IMODE((box.data / FILE).stat().st_mode) == 0o600
    for _ in range(limits.FREE_GUESSES):
        box.post("unlock", {"code": wrong(code)}, network=True)
    status, _, headers = box.ask("POST", "/api/v1/unlock", {"code": code}, network=True)
    assert (status, int(headers["Retry-After"]) > 0) == (429, True)


@pytest.mark.parametrize(("addresses", "most"), [(1, 300), (10**6, 14_410)])
def test_guesses_are_slowed(tmp_path, addresses, most):
    access, heard = Access(tmp_path), 0
    for second in range(0, 86_400, 2):
        with pytest.raises(HttpRefusal) as denial:
            access.check_code(
                wrong(access.code), f"ip {second % addresses}", (1000 + second) * SECOND
            )
        heard += denial.value.status == 403
    assert most * 0.9 < heard <= most


def test_there_is_no_default_code(tmp_path):
    assert len({Access(tmp_path / str(box)).code for box in range(5)}) > 1


@pytest.mark.parametrize("text", [b"", b"\xff", b'{"code": "", "key": ""}', b"[" * 9999])
def test_damaged_keys_are_made_anew(tmp_path, text):
    (tmp_path / FILE).write_bytes(text)
    access = Access(tmp_path)
    assert (len(access.code), bool(access.rights("")), Access(tmp_path).code) == (
        6,
        False,
        access.code,
    )


def test_keys_work_on_a_disk_that_refuses_them(tmp_path):
    (tmp_path / "file").touch()
    access = Access(tmp_path / "file" / "data")
    assert access.rights(access.give_key("iPhone", "", control=True)) == Rights.CONTROL
    assert not access.save()


@pytest.mark.parametrize("host", ["elsewhere.example", "localhost.example:80", "[", ""])
def test_a_strange_host_name_is_refused(idle, host):
    assert idle.ask("GET", "/api/v1/scene", Host=host)[0] in (400, 403)


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "http://127.0.0.1:1", "null"])
def test_another_site_is_refused(idle, origin):
    assert idle.post("volume", {"percent": 0}, Origin=origin)[0] == 403
    assert idle.post("volume", {"percent": 80}, Origin=idle.url)[0] == 200


@pytest.mark.parametrize(
    ("path", "body", "status", "words"),
    [
        (COMMANDS, b"{", 400, "truncated"),
        (COMMANDS, b'{"command": {"do": "\xff"}}', 400, "cannot be used"),
        (COMMANDS, b'{"command":' + b"[" * 9000, 400, "cannot be used"),
        (COMMANDS, {"command": {"do": "dance"}}, 400, "dance"),
        (COMMANDS, {"command": {"do": "pick", "number": 13}}, 400, "from 1 up to 12"),
        (COMMANDS, {"command": {"do": "undo"}}, 409, "No game is being played"),
        (COMMANDS, {"command": {"do": "setup", "names": {"red": "a\x1b"}}}, 409, "control"),
        (COMMANDS, {"command": {"do": "start"}, "token": "mine"}, 403, "not yours"),
        (COMMANDS, b" " * (limits.LARGEST_MESSAGE + 1), 413, "16384 bytes"),
        (COMMANDS, {"command": {"do": "pick"}}, 400, "has no 'number'"),
        (COMMANDS, {"command": {"do": "undo", "trow": 1}}, 400, "Did you mean 'throw'"),
        (COMMANDS, {"command": 3}, 400, "It must be an object."),
        (
            "family",
            {"do": "add", "name": "Al", "bonus": "2-00"},
            400,
            "The bonus cannot be '2-00'.",
        ),
        ("family", {"do": "add", "name": " "}, 409, "1 to 24 characters"),
        ("family", {"do": "change", "name": "Al"}, 409, "Nobody in the family"),
        ("games/cards/commands", {"command": {"do": "start"}}, 409, "not playing Cats"),
        ("host", {"game": "kity"}, 409, "Did you mean 'kitty'"),
        ("volume", {"percent": 101}, 400, "The volume cannot be '101'"),
        ("voice", {"words": [10_000]}, 400, "up to 9999"),
        ("seats/claim", {"player": "red"}, 404, "no such seat"),
        ("scene", {"a": 1}, 405, "method"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_request_is_told_why(idle, path, body, status, words):
    got, answer = idle.post(path, body)
    assert (got, words in answer["error"]) == (status, True), answer


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/static/../keys.py", 404),
        ("/static/%2e%2e%2fkeys.py", 404),
        ("/cards/kind.py", 404),
        ("/nowhere", 404),
        ("/api/v1/history/x", 400),
        ("/api/v1/history/7", 409),
        ("/api/v1/history?limit=-1", 400),
        ("/api/v1/export/trace", 409),
        ("/api/v1/calls/13", 404),
        ("/api/v1/join?path=//elsewhere.example", 400),
        ("/api/v1/stream", 400),
    ],
)
def test_a_bad_address_is_told_why(idle, path, status):
    got, answer, _ = idle.ask("GET", path)
    assert (got, answer["error"].endswith(".")) == (status, True)


def test_what_is_not_http_leaves_no_traceback(idle):
    with socket.create_connection(("127.0.0.1", idle.port)) as line:
        line.sendall(b"\x16\x03\x01 a phone that tried https\r\n\r\n")
        assert b" 400 " in line.recv(100)
    assert idle.get("box") and "Traceback" not in idle.log


def test_pages_may_load_nothing_from_elsewhere(idle):
    assert "default-src 'self';" in idle.ask("GET", "/")[2]["Content-Security-Policy"]


def test_a_request_sent_twice_counts_once(serve):
    box = serve()
    once = {"Idempotency_Key": "a" * 16, "Catbox_Run": box.get("box")["run"]}
    box.post("volume", {"percent": 10}, **once)
    box.post("volume", {"percent": 20})
    assert box.post("volume", {"percent": 10}, **once) == (200, {})
    box.command("setup", names={"cat": "Gran"})
    eventually(lambda: box.view["names"])
    assert box.get("box")["volume"] == 20
    box.restart()
    status, answer = box.post("volume", {"percent": 10}, **once)
    assert (status, "restarted" in answer["error"]) == (409, True)


def test_the_rate_is_limited_after_a_burst():
    allowance = limits.Allowance()
    assert sum(allowance.take(SECOND) for _ in range(1000)) == limits.BURST
    assert sum(allowance.take(2 * SECOND) for _ in range(1000)) == limits.RATE


def test_a_flood_of_requests_is_turned_away(serve):
    box = serve()
    ask = (box.ask("GET", "/api/v1/box", network=True)[0] for _ in range(50 * limits.BURST))
    assert 429 in ask
    assert box.get("box")["control"]


FULL_DISK = """
import sqlite3, catbox.journal.store
def full(*_): raise sqlite3.OperationalError("database or disk is full")
catbox.journal.store.add_page = full
"""


@pytest.mark.parametrize(
    ("prelude", "reply", "games"), [("", {}, 1), (FULL_DISK, {"saved": False}, 0)], ids=["", "full"]
)
def test_the_reply_to_a_command_says_whether_it_was_saved(tmp_path, prelude, reply, games):
    box = Served(tmp_path, command=("cards", "--players", "2"), prelude=prelude)
    try:
        assert box.post("games/cards/commands", {"command": {"do": "start"}}) == (200, reply)
    finally:
        box.kill()
    assert len(history(box.data)) == games
