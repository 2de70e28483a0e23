"""The pages."""

from typing import Annotated

from msgspec import Meta, Struct

HostName = Annotated[str, Meta(pattern=r"^[A-Za-z0-9][A-Za-z0-9.-]{0,252}\Z")]


class WebSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """The pages for a TV, phones and the virtual mat."""

    enabled: bool = False
    """Serve the pages even without `--web`."""
    listen: str = "127.0.0.1"
    """The address to listen on; "0.0.0.0" lets phones join."""
    port: Annotated[int, Meta(ge=0, le=65535)] = 8228
    """The port; 0 takes any free one."""
    names: tuple[HostName, ...] = ()
    """Host names that the box answers to, besides its own and its addresses."""

    def __post_init__(self) -> None:
        if self.listen != "127.0.0.1":
            from ipaddress import ip_address

            try:
                ip_address(self.listen)
            except ValueError:
                raise ValueError(
                    'listen must be an address: "127.0.0.1" for this machine, "0.0.0.0" for phones'
                ) from None
