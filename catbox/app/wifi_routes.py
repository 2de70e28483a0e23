"""The routes that choose the installed box's Wi-Fi, and that restart it or switch it off."""

import socket
from typing import TYPE_CHECKING, Annotated, Literal

from aiohttp import web
from msgspec import Meta, structs

from catbox.core.errors import Refusal
from catbox.core.language import N_
from catbox.runtime import systemd
from catbox.web.messages import Body
from catbox.web.middleware import answer, control, need_control
from catbox.web.state import STATE

if TYPE_CHECKING:
    from catbox.app.wifi import Wifi

_TYPED = r"^[^\x00-\x1f\x7f]*\Z"


class Named(Body, frozen=True):
    name: Annotated[str, Meta(min_length=1, max_length=32, pattern=_TYPED)]


class Join(Named, frozen=True):
    password: str = ""  # checked by hand, since a refusal of its type would quote it


class Power(Body, frozen=True):
    action: Literal["restart", "off"]


def routes(wifi: "Wifi | None") -> list[web.RouteDef]:
    def own() -> "Wifi":
        if not wifi:
            raise Refusal(N_("Only an installed box can choose its Wi-Fi."))
        return wifi

    async def show(request: web.Request) -> web.Response:
        need_control(request)
        if not wifi:
            return answer({"radio": "none"})
        hotspot, address = wifi.hotspot, request.app[STATE].address
        about = {
            "name": hotspot.name,
            "password": hotspot.password,
            "url": f"http://{hotspot.address}:{address.port}/",
        }
        home_url = f"http://{socket.gethostname().partition('.')[0]}.local:{address.port}/"
        return answer(structs.asdict(wifi.view) | {"hotspot": about, "home_url": home_url})

    @control(Join)
    async def join(_request: web.Request, body: Join) -> None:
        own().ask_to_join(body.name, body.password)

    @control(Named)
    async def forget(_request: web.Request, body: Named) -> None:
        own().ask_to_forget(body.name)

    @control(Body)
    async def scan(_request: web.Request, _body: Body) -> None:
        own().ask_to_scan()

    @control(Body)
    async def use_hotspot(_request: web.Request, _body: Body) -> None:
        own().ask_for_hotspot()

    @control(Power)
    async def power(_request: web.Request, body: Power) -> None:
        systemd.power_off(restart=body.action == "restart")

    return [
        web.get("/api/v1/wifi", show),
        web.post("/api/v1/wifi/join", join),
        web.post("/api/v1/wifi/forget", forget),
        web.post("/api/v1/wifi/scan", scan),
        web.post("/api/v1/wifi/hotspot", use_hotspot),
        web.post("/api/v1/power", power),
    ]
