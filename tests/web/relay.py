"""A poor network between a browser and a test's own box: slow, uneven, and apt to stop."""

import asyncio
import random
import threading
import time
from contextlib import suppress


class Relay:
    def __init__(self, port, delay=(0, 0)):
        self.delay = delay  # the least and most seconds, each way
        self._to, self._random = port, random.Random(1)
        self._loop = asyncio.new_event_loop()
        self._flowing, self._writers = asyncio.Event(), set()
        self._flowing.set()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._server = self._run(asyncio.start_server(self._join, "127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._run(self._end())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def hold(self):
        """Nothing gets through, and neither end is told."""
        self._loop.call_soon_threadsafe(self._flowing.clear)

    def release(self):
        self._loop.call_soon_threadsafe(self._flowing.set)

    def cut(self):
        self._loop.call_soon_threadsafe(self._hang_up)

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(30)

    def _hang_up(self):
        while self._writers:
            self._writers.pop().close()

    async def _end(self):
        self._server.close()
        self._hang_up()
        self._flowing.set()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

    async def _join(self, reader, writer):
        try:
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._to)
        except OSError:
            writer.close()
            return
        self._writers |= {writer, far_writer}
        await asyncio.gather(self._carry(reader, far_writer), self._carry(far_reader, writer))

    async def _carry(self, reader, writer):
        on_the_way = asyncio.Queue()

        async def take():
            with suppress(OSError):
                while data := await reader.read(65536):
                    due = time.monotonic() + self._random.uniform(*self.delay)
                    on_the_way.put_nowait((due, data))
            on_the_way.put_nowait(None)

        taking = asyncio.create_task(take())
        while parcel := await on_the_way.get():
            await asyncio.sleep(parcel[0] - time.monotonic())
            await self._flowing.wait()
            if not writer.is_closing():
                writer.write(parcel[1])
        writer.close()
        await taking
