"""Does the benchmark's work inside MPF, through the calls that its own platforms use."""

import os
import threading
import time

from mpf.core.custom_code import CustomCode

from bench.peers import work


class Probe(CustomCode):
    def on_load(self) -> None:
        self.machine.events.add_handler("reset_complete", self._ready)

    def _ready(self, **kwargs: object) -> None:
        self.seen: list[int] = []
        switches = self.machine.switch_controller
        for name in work.SENSORS:
            for state in (0, 1):
                switches.add_switch_handler(name, self._handler, state)
        print("READY", flush=True)
        if os.environ["BENCH"] == "latency":
            threading.Thread(target=self._latency, daemon=True).start()
        elif os.environ["BENCH"] == "rate":
            self.machine.clock.loop.call_soon(self._rate)

    def _handler(self) -> None:
        self.seen.append(time.monotonic_ns())

    def _latency(self) -> None:
        loop, switches = self.machine.clock.loop, self.machine.switch_controller

        def flip(name: str, on: bool) -> None:
            loop.call_soon_threadsafe(switches.process_switch, name, on, True)

        work.answer(work.latencies(flip, self.seen))

    def _rate(self) -> None:
        switches, throws = self.machine.switch_controller, work.throws(10_000)
        for name in work.MICE:
            switches.process_switch(name, True, True)
        self.seen.clear()
        began = time.perf_counter()
        for _, edges in throws:
            for _, name, on in edges:
                switches.process_switch(name, on, True)
            self.machine.events.process_event_queue()
        work.answer(len(self.seen) / (time.perf_counter() - began))
