"""What every request passes through: who sent it, how often, and whether it came before."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import wraps
from time import monotonic_ns
from typing import Any, TypeVar

from aiohttp import web
from aiohttp.typedefs import Handler
from msgspec import DecodeError, ValidationError, inspect, json
from yarl import URL

from catbox.core import schema
from catbox.core.errors import Refusal, quoted, suggest
from catbox.core.inputs import SEATS
from catbox.core.language import ENGLISH, N_, _, current
from catbox.runtime.systemd import can_power_off
from catbox.web import limits
from catbox.web.access import Rights
from catbox.web.address import is_loopback
from catbox.web.errors import HttpRefusal, too_soon
from catbox.web.state import STATE

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Server": "catbox",
}
_PROXIED = ("Forwarded", "X-Forwarded-For", "X-Real-IP")
_PLAIN_WORDS = {
    404: N_("There is nothing at this address. Start from the first page."),
    405: "This address does not take that method. See docs/api.md.",
    413: f"A request may hold {limits.LARGEST_MESSAGE} bytes. Send less.",
}

H = TypeVar("H", bound=Handler)
_OPEN: dict[Handler, Rights] = {}  # the routes that need less than leave to watch


def answer(body: object, status: int = 200) -> web.Response:
    return web.Response(body=json.encode(body), status=status, content_type="application/json")


def parsed(text: bytes | str, shape: Any) -> Any:
    try:
        try:
            return json.decode(text, type=shape)
        except ValidationError:
            why = _in_plain_words(schema.first_mistake(json.decode(text), shape))
    except (DecodeError, UnicodeError, RecursionError) as error:
        why = f"That cannot be used: {str(error)[:200]}. Send JSON."
    raise HttpRefusal(400, why)


def _in_plain_words(mistake: schema.Mistake | None) -> str:
    """A page shows these as they are, to a parent who has never seen JSON."""
    match mistake:
        case schema.Unfit(kind=kind) if current() != ENGLISH:  # a field has only an English name
            return _cure_for(kind)
        case schema.Unfit(place, value, kind, title):
            keys = [key for key in place if isinstance(key, str)]
            what = title or (_spoken(keys) if keys else "The request")
            shown = "empty" if value in (None, "") else quoted(value)
            return f"{what} cannot be {shown}. It must be {schema.allowed(kind, 'an object')}."
        case schema.Unknown(place, known):
            cure = suggest(str(place[-1]), known) if known else "Leave it out."
            return f"There is no field called {quoted(place[-1])}. {cure}"
        case schema.Missing(place):
            return f"The request has no {quoted(place[-1])}. Add it."
        case schema.Clash(cause=cause):
            return _("That cannot be used: {cause}.", cause=cause[:200])
    return "That cannot be used. See docs/api.md."


def _cure_for(kind: inspect.Type) -> str:
    if not isinstance(kind, inspect.IntType | inspect.FloatType) or kind.le is None:
        return _("That cannot be used. Check what you typed.")
    bounds = {"least": f"{kind.ge or kind.gt or 0:.10g}", "most": f"{kind.le:.10g}"}
    if isinstance(kind, inspect.IntType):
        return _("Give a whole number from {least} to {most}.", **bounds)
    return _("Give a number between {least} and {most}.", **bounds)


def _spoken(keys: list[str]) -> str:
    """["rules", "throws_each"] is "Throws each"; ["speeds", "red"], "Speeds for red"."""
    words = " for ".join(keys[-2:]) if keys[1:] and keys[-1] in SEATS else keys[-1]
    return repr(words[:40].replace("_ms", " (ms)").replace("_", " ").capitalize())[1:-1]


def _host(request: web.Request) -> str | None:
    try:
        return URL(f"//{request.headers.get('Host', '')}").host
    except ValueError:
        return None


def is_local(request: web.Request) -> bool:
    """From a laptop's own browser. An installed box cannot tell that from a proxy on itself."""
    proxied = can_power_off() or any(name in request.headers for name in _PROXIED)
    return is_loopback(request.remote) and is_loopback(_host(request)) and not proxied


def cookie_name(request: web.Request) -> str:
    return f"catbox-{request.app[STATE].address.port}"  # cookies go by the host alone


def key_of(request: web.Request) -> str:
    """Of the keys in the header and the cookie, the one that opens more."""
    header = request.headers.get("Authorization", "").removeprefix("Bearer ")
    cookie = request.cookies.get(cookie_name(request), "")
    return max(header, cookie, key=request.app[STATE].rights_of)


def rights_of(request: web.Request) -> Rights:
    return Rights.CONTROL if is_local(request) else request.app[STATE].rights_of(key_of(request))


def has_control(request: web.Request) -> bool:
    return rights_of(request) == Rights.CONTROL


def need_control(request: web.Request) -> None:
    if not has_control(request):
        raise HttpRefusal(401, _("Enter the box's code first."))


def open_to_visitors(handler: H) -> H:
    """Marks a route that gives no name. Any other needs a device that has been let in."""
    _OPEN[handler] = Rights.VISITOR
    return handler


def open_to_guests(handler: H) -> H:
    """Marks a route that tells only of the party."""
    _OPEN[handler] = Rights.GUEST
    return handler


def _check_rights(request: web.Request) -> None:
    route = request.match_info
    needed = _OPEN.get(route.handler, Rights.WATCH)
    if not route.http_exception and needed and rights_of(request) < needed:
        raise HttpRefusal(401, _("Enter the box's code first."))


def _check_sender(request: web.Request) -> None:
    state = request.app[STATE]
    if not state.address.answers_to(host := _host(request)):
        raise HttpRefusal(
            403, f"The box does not go by {quoted(host)}. Add it to names under [web]."
        )
    origin = request.headers.get("Origin")
    if origin is not None and origin.partition("://")[2].lower() != request.host.lower():
        raise HttpRefusal(403, "Another site may not use the box. Open the box's own page.")
    if request.path.startswith("/api/") and not is_local(request):
        allowance = state.allowances.setdefault(request.remote or "", limits.Allowance())
        limits.trim(state.allowances, limits.REMEMBERED_ADDRESSES)
        if not allowance.take(now := monotonic_ns()):
            raise too_soon(_("Too many requests."), allowance.wait(now))


async def _with_body_timed(request: web.Request, handler: Handler) -> web.StreamResponse:
    """aiohttp times only the wait for a request's headers. A long upload must keep moving."""
    loop = asyncio.get_running_loop()
    timer: asyncio.TimerHandle

    def check(had: int) -> None:
        nonlocal timer
        if (has := request.content.total_bytes) - had >= limits.LEAST_PROGRESS:
            timer = loop.call_later(limits.LONGEST_IDLE, check, has)
        elif not request.content.is_eof():
            request.content.set_exception(TimeoutError())

    timer = loop.call_later(limits.LONGEST_IDLE, check, 0)
    try:
        return await handler(request)
    except TimeoutError:
        response = answer({"error": _("The request stopped part way. Send it again.")}, 408)
        response.force_close()
        return response
    finally:
        timer.cancel()


@web.middleware
async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        _check_sender(request)
        _check_rights(request)
        return await (
            _with_body_timed(request, handler) if request.body_exists else handler(request)
        )
    except HttpRefusal as refused:
        response = answer({"error": str(refused)}, refused.status)
        if refused.seconds:
            response.headers["Retry-After"] = str(refused.seconds)
        return response
    except Refusal as refusal:
        return answer({"error": str(refusal)}, 409)
    except web.HTTPClientError as error:
        return answer({"error": _(_PLAIN_WORDS.get(error.status, error.reason))}, error.status)
    except (ConnectionError, web.RequestPayloadError):
        return answer({"error": _("The request was cut short. Send it again.")}, 400)


async def add_headers(_request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")


def control(shape: Any) -> Callable[[Callable[[web.Request, Any], Awaitable[object]]], Handler]:
    """A route that changes something: it needs control, takes JSON, and counts once."""

    def decorate(act: Callable[[web.Request, Any], Awaitable[object]]) -> Handler:
        @wraps(act)
        async def handle(request: web.Request) -> web.Response:
            need_control(request)
            state, text = request.app[STATE], await request.read()
            body = parsed(text or b"{}", shape)
            state.box.touched_at = state.box.now
            # What was done before a restart is forgotten, so it must not be tried again.
            if request.headers.get("Catbox-Run", state.run) != state.run:
                raise HttpRefusal(
                    409, _("The box has restarted. See how things stand, and try again.")
                )
            if (once := request.headers.get("Idempotency-Key")) is None:
                return answer(await act(request, body) or {})
            if not 16 <= len(once) <= 100:
                raise HttpRefusal(400, "An Idempotency-Key must have 16 to 100 random characters.")
            key = (once, hash((request.method, request.path, text)))
            if (reply := state.replies.get(key)) is None:
                reply = state.replies[key] = asyncio.ensure_future(act(request, body))
                limits.trim(state.replies, limits.REMEMBERED_REQUESTS)
            return answer(await asyncio.shield(reply) or {})

        return handle

    return decorate
