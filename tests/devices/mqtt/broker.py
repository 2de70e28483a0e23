"""A real Mosquitto on a free loopback port, to be killed and started again, and an ear on it."""

import os
import pwd
import shutil
import socket
import subprocess
from contextlib import suppress

import pytest

from tests.web.served import eventually

MOSQUITTO = shutil.which("mosquitto", path=f"{os.environ['PATH']}:/usr/sbin")


class Broker:
    def __init__(self, config="allow_anonymous true"):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        # As root it would turn into a user who cannot read the test's files.
        user = pwd.getpwuid(os.getuid()).pw_name
        self._config = f"user {user}\nlistener {self.port} 127.0.0.1\n{config}\n"
        self.start()

    def start(self):
        """As docs/party.md starts it."""
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        command = [MOSQUITTO, "-c", "/dev/stdin"]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, text=True, **quiet)
        with self.process.stdin as config:
            config.write(self._config)
        eventually(self._answers, "Mosquitto to start")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def _answers(self):
        assert self.process.poll() is None, "Mosquitto has stopped"
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True
        return False


class Ear:
    """Hears every topic, starting with what is retained."""

    def __init__(self, port, user=None, password=None, authority=None):
        from paho.mqtt.client import CallbackAPIVersion, Client

        self.heard, subscribed = [], []
        self.client = client = Client(CallbackAPIVersion.VERSION2)
        client.on_connect = lambda *_: client.subscribe("#")
        client.on_subscribe = lambda *_: subscribed.append(True)
        client.on_message = lambda _client, _data, message: self.heard.append(message)
        if user:
            client.username_pw_set(user, password)
            client.tls_set(authority)
        client.connect("127.0.0.1", port)
        client.loop_start()
        eventually(lambda: subscribed, "the subscription")

    def on(self, topic):
        return [message.payload for message in self.heard if message.topic == topic]

    def latest(self):
        return {message.topic: message.payload for message in self.heard}

    def sync(self):
        """Until all that the broker had for this ear has come."""
        before = len(self.on("sync"))
        self.client.publish("sync", b"!")
        eventually(lambda: len(self.on("sync")) > before)
        return self


@pytest.fixture
def start_broker():
    if not MOSQUITTO:
        pytest.skip("no broker: install mosquitto")
    pytest.importorskip("paho.mqtt", reason="paho-mqtt is not installed")
    started = []

    def start(*config):
        started.append(Broker(*config))
        return started[-1]

    yield start
    for broker in started:
        broker.kill()


@pytest.fixture
def listen():
    ears = []

    def start(broker, *login):
        ears.append(Ear(broker.port, *login))
        return ears[-1]

    yield start
    for ear in ears:
        ear.client.disconnect()
