"""A bad network on loopback, between a client and a server."""

import asyncio
import socket
from contextlib import suppress

STALLS_PER_BYTE = 0.0001


class Relay:
    """Passes traffic on in scraps, down to a byte. At random it stalls, or cuts the link in mid-frame."""

    def __init__(self, port, rng, cut_every):
        self.target, self.rng, self.cut_every = port, rng, cut_every
        self.cuts = 0
        self.silent = False  # swallow everything, and close nothing

    async def __aenter__(self):
        self.listener = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.port = self.listener.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *error):
        self.listener.close()

    async def _pump(self, reader, writer, life, scrap_size):
        writer.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while data := await reader.read(4096):
            while data and not self.silent:
                if life == 0:
                    self.cuts += 1
                    return
                if writer.is_closing():
                    return
                size = min(scrap_size(), len(data), life)
                writer.write(data[:size])
                data = data[size:]
                life -= size
                await asyncio.sleep(0.02 if self.rng.random() < STALLS_PER_BYTE * size else 0)

    def _few_bytes(self):
        return 1 + int(self.rng.expovariate(1 / 20))

    async def _serve(self, reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.target)
        up, down = (int(self.rng.expovariate(1 / each)) for each in self.cut_every)
        pumps = [
            self._pump(reader, far_writer, up, lambda: 1),
            self._pump(far_reader, writer, down, self._few_bytes),
        ]
        tasks = [asyncio.create_task(pump) for pump in pumps]
        with suppress(asyncio.CancelledError):
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in tasks:
            task.cancel()
        writer.close()
        far_writer.close()
        await asyncio.gather(*tasks, return_exceptions=True)
