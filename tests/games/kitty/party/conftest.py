from tests.devices.mqtt.broker import listen, start_broker  # noqa: F401
from tests.games.kitty.party.room import switch_on  # noqa: F401
from tests.web.fixtures import browser, serve, visit  # noqa: F401
