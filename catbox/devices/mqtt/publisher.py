"""The output that publishes events, scores and the box's presence, and takes commands if let."""

import os
import re
import socket
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Any

from msgspec import DecodeError, json

from catbox.core.cues import Board, Cue, Forgotten, Notice, Numbered, Scene
from catbox.core.errors import Refusal
from catbox.core.interfaces import Output
from catbox.core.kind import Kind
from catbox.devices.mqtt.home_assistant import discovery
from catbox.devices.mqtt.link import Link, Listener
from catbox.devices.mqtt.settings import MqttSettings
from catbox.runtime.loop import BUG, Box

LARGEST_COMMAND = 16 * 1024
MOST_WAITING = 8  # commands; a flood must not keep the referee from the mat


class Scoreboard(Listener):
    """The retained scores. They have a connection of their own, whose will clears their names."""

    def __init__(self, settings: MqttSettings, topic: str) -> None:
        self._topic = topic
        self._scores = self._nameless = _scores(Board("", ()), None, named=False)
        self._turn = threading.Lock()  # so that the last scores published are the latest
        self._link = Link(settings, _client_id(), (topic, self._scores), [], self)
        self._link.start()

    def show(self, board: Board, game: str | None, *, named: bool) -> None:
        self._nameless = _scores(board, game, named=False)
        if (scores := _scores(board, game, named=named)) != self._scores:
            self._scores = scores
            self.connected()

    def connected(self) -> None:
        with self._turn:
            self._link.publish(self._topic, self._scores, retain=True)

    def close(self) -> None:
        """Leave the scores with no names, since one may be forgotten while the box is off."""
        self._link.close(self._nameless)


class Publisher(Output, Listener):
    name = "MQTT link"
    hears = (Numbered, Board, Scene, Forgotten)

    def __init__(
        self,
        settings: MqttSettings,
        box: Box,
        kind_of: Callable[[str], Kind],
        event_types: Sequence[str],
    ) -> None:
        self._settings, self._box = settings, box
        self._kind_of, self._event_types = kind_of, event_types
        self._box_name = settings.name or _host_name()
        self._base = f"catbox/{self._box_name}"
        self._link: Link | None = None
        self._scene: Scene | None = None
        self._board = Board("", ())
        self._waiting = threading.Semaphore(MOST_WAITING)

    def open(self, tell: Callable[[Cue], None]) -> None:
        leaves = ("status", "command") if self._settings.commands else ("status",)
        topics = [f"{self._base}/{leaf}" for leaf in leaves]
        will = (f"{self._base}/status", b"offline")
        self._scoreboard = Scoreboard(self._settings, f"{self._base}/scores")
        self._link = Link(self._settings, _client_id(), will, topics, self)
        self._link.start()

    def show(self, cue: Cue, now: int) -> None:
        named = self._settings.sends_names
        if isinstance(cue, Numbered):
            line = cue.line if named else json.encode(_without_names(json.decode(cue.line)))
            self._publish("events", line)
        elif isinstance(cue, Scene):
            self._scene = cue
        elif isinstance(cue, Board):
            self._board = cue
            self._scoreboard.show(cue, self._box.hosting, named=named)
        elif isinstance(cue, Forgotten):
            named &= not {each.name for each in cue.people} & {row.name for row in self._board.rows}
            self._scoreboard.show(self._board, self._box.hosting, named=named)

    def close(self) -> None:
        if link := self._link:
            self._link = None
            self._scoreboard.close()
            link.close()

    def connected(self) -> None:
        if (link := self._link) and self._settings.discovery:
            found = discovery(self._box_name, self._event_types, self._settings.commands)
            for topic, payload in found.items():
                link.publish(topic, payload, retain=True)
        self._publish("status", b"online", retain=True)

    def trouble(self, text: str) -> None:
        self._box.tell(Notice(text))

    def received(self, topic: str, payload: bytes, retained: bool) -> None:
        if topic.endswith("/status"):
            # After a quick restart, the broker may send the last run's will only now.
            if payload == b"offline" and not retained:
                self._publish("status", b"online", retain=True)
        elif payload and not retained:  # an old command would be obeyed again at every start
            self._obey(payload)

    def _obey(self, payload: bytes) -> None:
        try:
            kind, command = self._read(payload)
            if not self._waiting.acquire(blocking=False):
                raise Refusal("Too many commands at once. Send one at a time.")
        except Refusal as refusal:
            self._refuse(str(refusal))
        else:
            self._box.obey(command, kind=kind).add_done_callback(self._obeyed)

    def _read(self, payload: bytes) -> tuple[Kind, object]:
        if not (scene := self._scene):
            raise Refusal("The box is starting. Try again in a moment.")
        if len(payload) > LARGEST_COMMAND:
            raise Refusal(f"A command may hold {LARGEST_COMMAND} bytes. Send less.")
        kind = self._kind_of(scene.game)
        try:
            command = json.decode(payload, type=kind.command)
        except (DecodeError, UnicodeError, RecursionError) as error:
            raise Refusal(f"That cannot be used: {str(error)[:200]}.") from None
        if command.__struct_config__.tag in scene.reserved:
            raise Refusal("That is one player's secret. Use their button or their phone.")
        return kind, command

    def _obeyed(self, reply: Future[bool]) -> None:
        self._waiting.release()
        if error := reply.exception():
            self._refuse(str(error) if isinstance(error, Refusal) else BUG)

    def _refuse(self, why: str) -> None:
        for row in () if self._settings.sends_names else self._board.rows:
            why = re.sub(rf"(?i)(?<!\w){re.escape(row.name)}(?!\w)", row.seat, why)
        self._publish("error", json.encode({"error": why}))

    def _publish(self, leaf: str, payload: bytes, *, retain: bool = False) -> None:
        if link := self._link:
            link.publish(f"{self._base}/{leaf}", payload, retain=retain)


def _host_name() -> str:
    return re.sub(r"[^A-Za-z0-9_-]", "_", socket.gethostname().partition(".")[0])[:40] or "catbox"


def _client_id() -> str:
    """A random id, since two boxes that shared one would throw each other off the broker."""
    return f"catbox{os.urandom(8).hex()}"


def _without_names(value: Any) -> Any:
    """An event, or a part of one, with each player's id in place of their name."""
    if isinstance(value, list):
        return [_without_names(each) for each in value]
    if not isinstance(value, dict):
        return value
    player = value.get("player_id", value.get("player"))
    instead = {"name": value.get("id", ""), "player": player, "sentence": ""}
    return {key: instead.get(key, _without_names(each)) for key, each in value.items()}


def _scores(board: Board, game: str | None, *, named: bool) -> bytes:
    rows = [(row.known_as or row.name if named else row.seat, row) for row in board.rows]
    players = [{"name": name, "seat": row.seat, "score": row.score} for name, row in rows]
    winners = [name for name, row in rows if row.mark == "winner"]
    return json.encode({"game": game, "players": players, "winners": winners})
