"""The one browser that is the box's voice, and perhaps its mat."""

from itertools import count
from time import monotonic_ns

from catbox.core.cues import Calling, Say
from catbox.core.language import _
from catbox.core.receipt import Receipt
from catbox.core.time import to_ms
from catbox.web import limits
from catbox.web.audience import Client
from catbox.web.errors import HttpRefusal
from catbox.web.messages import Report, event
from catbox.web.virtual_mat import VirtualMat


class BrowserSpeaker:
    def __init__(self, mat: VirtualMat | None) -> None:
        self._mat = mat
        self._client: Client | None = None
        self.role: str | None = None
        self._owed: dict[int, Receipt] = {}
        self._ids = count(1)

    def take(self, client: Client, role: str | None) -> None:
        """The latest to ask has it, so a reloaded page need not wait for its old self to go."""
        if role is None:
            self.leave(client)
            return
        if not client.control:
            raise HttpRefusal(401, _("Enter the box's code first."))
        if role == "mat" and not self._mat:
            raise HttpRefusal(
                409, _("This box has a real mat. For the virtual one, start it with --sim.")
            )
        if role == "voice" and self.role == "mat" and client is not self._client:
            raise HttpRefusal(409, _("The screen with the mat on it is the voice just now."))
        if self._client:
            self.leave(self._client, quietly=self._client is client)
        self._client, self.role = client, role
        client.send(event("role", role=role, sent=to_ms(monotonic_ns())))

    def leave(self, client: Client, *, quietly: bool = False) -> None:
        if client is not self._client:
            return
        if self._mat and self.role == "mat":
            self._mat.let_go()
        self._client = self.role = None
        for receipt in self._owed.values():
            receipt.fail()
        self._owed.clear()
        if not quietly:
            client.send(event("role", role=None))

    def lose_mat(self) -> None:
        if self._client and self.role == "mat":
            self.leave(self._client)

    def ask(self, upto_ms: float) -> None:
        if self._client and self.role == "mat":
            self._client.send(event("ask", upto=upto_ms), "ask")

    def speak(self, cue: Say | Calling) -> None:
        if cue.receipt.cancelled:
            return
        if not self._client or (isinstance(cue, Calling) and self.role != "mat"):
            cue.receipt.fail()
            return
        number = next(self._ids)
        self._owed[number] = cue.receipt
        limits.trim(self._owed, limits.MOST_UNREAD)
        if isinstance(cue, Say):
            self._client.send(event("speak", id=number, words=cue.words))
        else:
            sent = to_ms(monotonic_ns())
            bell = {"bell": cue.bell, "bell_ms": cue.bell_ms}
            self._client.send(event("call", id=number, number=cue.number, sent=sent, **bell))

    def hush(self) -> None:
        if self._client:
            self._client.send(event("hush"))

    def said(self, client: Client, number: int) -> None:
        if client is self._client and (receipt := self._owed.pop(number, None)):
            receipt.sign(monotonic_ns())

    def report(self, client: Client, report: Report) -> None:
        if self._mat and client is self._client and self.role == "mat":
            call = self._owed.pop(report.sounded[0], None) if report.sounded else None
            self._mat.hear(report, call, monotonic_ns())
