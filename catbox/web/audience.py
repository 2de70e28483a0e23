"""Everyone who is watching, and what each of them may be shown."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from time import monotonic_ns

from aiohttp import WSCloseCode, WSMsgType, web
from msgspec import Raw, json

from catbox.core.cues import Scene
from catbox.core.language import _
from catbox.core.time import MS
from catbox.web import limits
from catbox.web.access import Access, Rights
from catbox.web.errors import HttpRefusal
from catbox.web.messages import event

NOT_LET_IN = 4401  # a close code


class Client:
    """One connection to the stream. Sending never waits: one that falls far behind is dropped."""

    def __init__(
        self, socket: web.WebSocketResponse, drop: Callable[[], None], address: str
    ) -> None:
        self.address = address
        self.rights = Rights.VISITOR
        self.key = ""  # by which it has those rights, unless it is the machine's own browser
        self.tokens: tuple[str, ...] = ()
        self.seen: int | None = None  # the number of the last event that it has; None until greeted
        self._socket = socket
        self._drop = drop
        self._unread: dict[int | str, list[bytes]] = {}
        self._numbers = count()
        self._news = asyncio.Event()
        self._closing: asyncio.Task[None] | None = None

    @property
    def control(self) -> bool:
        return self.rights == Rights.CONTROL

    def turn_away(self) -> None:
        """Send nothing more, and close with a code that tells a page to go to the door."""
        self.rights = Rights.VISITOR
        self._unread.clear()
        self._closing = self._closing or asyncio.create_task(self.close(1, NOT_LET_IN))

    def send(self, event: bytes, replacing: str | None = None) -> None:
        """Of events that replace one another, a slow client gets only the latest."""
        self.send_all([event], replacing)

    def send_all(self, events: list[bytes], replacing: str | None = None) -> None:
        """They count as one towards the limit, so that catching up is not falling behind."""
        if not events:
            return
        key = replacing or next(self._numbers)
        self._unread.pop(key, None)
        self._unread[key] = events
        if len(self._unread) > limits.MOST_UNREAD:
            self._unread.clear()
            self._drop()
        self._news.set()

    async def write(self) -> None:
        with suppress(ConnectionError):
            while await self._news.wait():
                self._news.clear()
                while self._unread:
                    for oldest in self._unread.pop(next(iter(self._unread))):
                        await self._socket.send_frame(oldest, WSMsgType.TEXT)

    async def close(self, seconds: float, code: int = WSCloseCode.GOING_AWAY) -> None:
        try:
            async with asyncio.timeout(seconds):
                await self._socket.close(code=code)
        except (TimeoutError, RuntimeError):  # it does not read, or was still shaking hands
            self._drop()


class Audience:
    def __init__(self, access: Access) -> None:
        self.clients: set[Client] = set()
        self.scene: Scene | None = None
        self._access = access
        self._public = Raw()
        self._made = 0

    def tell(
        self, news: bytes, *, controllers_only: bool = False, replacing: str | None = None
    ) -> None:
        for client in self.clients:
            if client.control or not controllers_only:
                client.send(news, replacing)

    def show(self, scene: Scene) -> None:
        before, self.scene = self.scene, scene
        self._public, self._made = Raw(json.encode(scene.public)), monotonic_ns()
        if before is None or _seating(before) != _seating(scene):
            self._show_seats()
        self._show_scene()

    def catch_up(self, client: Client) -> None:
        if self.scene:
            client.send(self._seats_event(), "seats")
            client.send(self.scene_event(client.tokens), "scene")

    def seat(self, client: Client, tokens: tuple[str, ...]) -> None:
        before, client.tokens = client.tokens, tokens
        if tokens != before:
            self._show_seats()

    def leave(self, client: Client) -> None:
        self.clients.discard(client)
        self.seat(client, ())

    async def dismiss(self, seconds: float) -> None:
        await asyncio.gather(*(client.close(seconds) for client in self.clients))

    def scene_event(self, tokens: tuple[str, ...]) -> bytes:
        """The scene, with the private views of just those seats that the tokens hold."""
        scene = self._hosted()
        return event(
            "scene",
            game=scene.game,
            public=self._public,
            private={player: scene.private[player] for player in self.seats_of(tokens)},
            age_ms=(monotonic_ns() - self._made) // MS,
        )

    def seats_of(self, tokens: tuple[str, ...]) -> list[str]:
        scene = self._hosted()
        return [who for who in self._access.seats_of(scene.game, tokens) if who in scene.private]

    def seats(self) -> dict[str, str]:
        scene = self._hosted()
        here = {who for client in self.clients for who in self.seats_of(client.tokens)}
        away = {who for who in scene.private if self._access.is_claimed(scene.game, who)}
        return {
            who: "here" if who in here else "away" if who in away else "free"
            for who in scene.private
        }

    def check_reserved(self, game: str, command: str, player: str | None) -> None:
        """A command that is kept for one player is theirs alone while they hold their seat."""
        scene = self.scene
        holder = scene.reserved.get(command) if scene and scene.game == game else None
        if holder not in (None, player) and self.seats().get(holder or "") in ("here", "away"):
            raise HttpRefusal(403, _("Only the phone that holds that player's seat may do this."))

    def claim(self, player: str) -> tuple[str, str]:
        """Returns the game, and the token that holds the seat."""
        game = self._with_seat(player).game
        token = self._access.claim(game, player)
        self._show_seats()
        return game, token

    def free(self, player: str, token: str | None) -> bool:
        """Only its holder may free a seat that is in use or holds a secret. True: another did."""
        scene, state = self._with_seat(player), self.seats()[player]
        by_another = state != "free" and player not in self.seats_of((token or "",))
        if by_another and state == "here":
            raise HttpRefusal(
                409, _("Someone is sitting there. They can leave the seat themselves.")
            )
        if by_another and scene.sealed:
            raise HttpRefusal(
                409, _("That seat has a secret hand. Free it when the round is over.")
            )
        if state != "free" and player in scene.locked:
            raise HttpRefusal(409, scene.locked[player])
        self._access.free(scene.game, player)
        self._show_seats()
        self._show_scene()
        return by_another

    def _show_scene(self) -> None:
        for_anyone = self.scene_event(())
        for client in self.clients:
            client.send(self.scene_event(client.tokens) if client.tokens else for_anyone, "scene")

    def _show_seats(self) -> None:
        if self.scene:
            news = self._seats_event()
            for client in self.clients:
                client.send(news, "seats")

    def _seats_event(self) -> bytes:
        scene = self._hosted()
        return event("seats", game=scene.game, seats=self.seats(), sealed=scene.sealed)

    def _with_seat(self, player: str) -> Scene:
        scene = self._hosted()
        if player not in scene.private:
            raise HttpRefusal(404, _("This game has no such seat. Choose one that it shows."))
        return scene

    def _hosted(self) -> Scene:
        if self.scene is None:
            raise HttpRefusal(503, _("The box is starting. Try again in a moment."), 1)
        return self.scene


def _seating(scene: Scene) -> object:
    return scene.game, list(scene.private), scene.sealed
