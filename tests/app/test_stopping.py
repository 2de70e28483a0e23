import signal

import pytest

from tests.web.served import PATIENCE, Served

# The kernel may hand a signal to any thread, and only the main one runs Python's handlers.
TO_ANOTHER_THREAD = """
import pathlib, signal, threading, time
def send():
    while not pathlib.Path({flag!r}).exists():
        time.sleep(0.02)
    signal.pthread_kill(threading.get_ident(), {number})
threading.Thread(target=send, daemon=True).start()
"""


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_idle_box_stops_whichever_thread_gets_the_signal(tmp_path, number):
    flag = tmp_path / "now"
    box = Served(tmp_path, prelude=TO_ANOTHER_THREAD.format(flag=str(flag), number=int(number)))
    try:
        flag.touch()
        assert box.process.wait(PATIENCE) == 0
    finally:
        box.kill()
