"""The MQTT broker, and what the box may do through it."""

import re
from typing import Annotated

from msgspec import Meta, Struct

SECRET_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"  # none is easily misread as another
SECRET_LENGTH = 16  # 79 bits
_HOST = re.compile(
    r"[\w-]{1,63}(\.[\w-]{1,63})*\.?|[\da-fA-F]*:[\da-fA-F]*:[\da-fA-F:.]*", re.ASCII
)


class MqttSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """An MQTT broker, for home automation or a party on several mats. Off without `broker`."""

    broker: str | None = None
    """Its host name or address."""
    port: Annotated[int, Meta(ge=1, le=65535)] | None = None
    """Unless set, 1883, or 8883 with TLS."""
    user: str | None = None
    """The user name, if it asks for one."""
    password: str | None = None
    """That user's password."""
    tls: bool = False
    """Encrypt, and check the broker's certificate."""
    ca_file: str | None = None
    """The authority to trust; unless set, the system's."""
    name: str | None = None
    """Topics begin catbox/NAME; unless set, the host name."""
    discovery: bool = True
    """Appear in Home Assistant."""
    commands: bool = False
    """Obey commands that come by MQTT."""
    names: bool | None = None
    """Publish players' names; unless set, only with a password."""
    party: bool = False
    """Host parties that other mats can join."""
    party_secret: str | None = None
    """Join the parties of the host whose secret this is."""

    def __post_init__(self) -> None:
        if self.broker is not None and not _HOST.fullmatch(self.broker):
            raise ValueError("broker must be a host name or address alone, such as nas.local")
        if self.name is not None and not re.fullmatch(r"[A-Za-z0-9_-]{1,40}", self.name):
            raise ValueError("name must be 1 to 40 plain letters, digits, - or _")
        if self.password is not None and self.user is None:
            raise ValueError("password needs a user")
        if self.ca_file is not None and not self.tls:
            raise ValueError("ca_file needs tls = true")
        if self.party_secret is not None and not plain_secret(self.party_secret):
            raise ValueError("party_secret must be the 16 letters and digits that the host shows")

    def __repr__(self) -> str:
        return f"MqttSettings(broker={self.broker!r})"  # never a secret

    @property
    def address(self) -> tuple[str, int]:
        return self.broker or "", self.port or (8883 if self.tls else 1883)

    @property
    def sends_names(self) -> bool:
        """Are names published? Anyone can read a broker that asks for no password."""
        return bool(self.password) if self.names is None else self.names

    @property
    def shares_parties(self) -> bool:
        return bool(self.broker and (self.party or self.party_secret))


def plain_secret(typed: str) -> str | None:
    """A party's secret, however it was spaced or capitalised. None if it cannot be one."""
    plain = re.sub(r"[\s-]", "", typed.lower())
    return plain if re.fullmatch(f"[{SECRET_LETTERS}]{{{SECRET_LENGTH}}}", plain) else None
