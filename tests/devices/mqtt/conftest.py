from tests.devices.mqtt.broker import listen, start_broker  # noqa: F401
