from tests.devices.mqtt.broker import listen, start_broker  # noqa: F401
from tests.web.fixtures import serve  # noqa: F401
