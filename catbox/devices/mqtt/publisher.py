"""The output that publishes events, scores and the box's presence, and takes commands if let."""

import os
import re
import socket
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future

from msgspec import DecodeError, json

from catbox.core.cues import Board, Cue, Notice, Numbered, Scene
from catbox.core.errors import Refusal
from catbox.core.interfaces import Output
from catbox.core.kind import Kind
from catbox.devices.mqtt.home_assistant import discovery
from catbox.devices.mqtt.link import Link, Listener
from catbox.devices.mqtt.settings import MqttSettings
from catbox.runtime.loop import BUG, Box

LARGEST_COMMAND = 16 * 1024
MOST_WAITING = 8  # commands; a flood must not keep the referee from the mat


class Publisher(Output, Listener):
    name = "MQTT link"
    hears = (Numbered, Board, Scene)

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
        self._scores = _scores(Board("", ()), None)
        self._turn = threading.Lock()  # so that the last scores published are the latest
        self._waiting = threading.Semaphore(MOST_WAITING)

    def open(self, tell: Callable[[Cue], None]) -> None:
        leaves = ("status", "command") if self._settings.commands else ("status",)
        topics = [f"{self._base}/{leaf}" for leaf in leaves]
        will = (f"{self._base}/status", b"offline")
        # Not made from the name, or two boxes that share one would throw each other off.
        self._link = Link(self._settings, f"catbox{os.urandom(8).hex()}", will, topics, self)
        self._link.start()

    def show(self, cue: Cue, now: int) -> None:
        if isinstance(cue, Numbered):
            self._publish("events", cue.line)
        elif isinstance(cue, Scene):
            self._scene = cue
        elif isinstance(cue, Board) and (scores := _scores(cue, self._box.hosting)) != self._scores:
            with self._turn:
                self._scores = scores
                self._publish("scores", scores, retain=True)

    def close(self) -> None:
        if link := self._link:
            self._link = None
            link.close()

    def connected(self) -> None:
        if (link := self._link) and self._settings.discovery:
            found = discovery(self._box_name, self._event_types, self._settings.commands)
            for topic, payload in found.items():
                link.publish(topic, payload, retain=True)
        with self._turn:
            self._publish("scores", self._scores, retain=True)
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
        self._publish("error", json.encode({"error": why}))

    def _publish(self, leaf: str, payload: bytes, *, retain: bool = False) -> None:
        if link := self._link:
            link.publish(f"{self._base}/{leaf}", payload, retain=retain)


def _host_name() -> str:
    return re.sub(r"[^A-Za-z0-9_-]", "_", socket.gethostname().partition(".")[0])[:40] or "catbox"


def _scores(board: Board, game: str | None) -> bytes:
    rows = [(row.known_as or row.name, row) for row in board.rows]
    players = [{"name": name, "seat": row.seat, "score": row.score} for name, row in rows]
    winners = [name for name, row in rows if row.mark == "winner"]
    return json.encode({"game": game, "players": players, "winners": winners})
