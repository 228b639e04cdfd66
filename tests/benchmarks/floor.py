"""The least that a table server could do: decode a move, acknowledge it, and send four ready-made views."""

import sys
from collections import defaultdict
from contextlib import suppress

import msgpack
import trio


def framed(message):
    body = msgpack.packb(message)
    return len(body).to_bytes(4, "big") + body


_SHOWN = {"type": "view", "turn": 1, "to_act": 0, "result": None, "you": {"legal": {"cards": ["AS"]}}}
VIEW = framed({**_SHOWN, "padding": "x" * (500 - 15 - len(framed(_SHOWN)) + 4)})

tables = defaultdict(list)


async def relay(stream):
    buffer, table = b"", []
    with suppress(trio.BrokenResourceError):
        async for data in stream:
            buffer += data
            while len(buffer) >= (end := 4 + int.from_bytes(buffer[:4], "big")):
                request, buffer = msgpack.unpackb(buffer[4:end]), buffer[end:]
                reply = {"type": "ok", "id": request.get("id")}
                if request["type"] == "create":
                    reply["table"] = str(id(stream))
                elif request["type"] == "sit":
                    (table := tables[request["table"]]).append(stream)
                if request["type"] not in ("start", "play"):
                    await stream.send_all(framed(reply))
                    continue
                for reader in table:  # the sender's reply and view go in one write, as the server's do
                    await reader.send_all(framed(reply) + VIEW if reader is stream else VIEW)


async def main():
    [listener] = await trio.open_tcp_listeners(int(sys.argv[1]), host="127.0.0.1")
    await trio.serve_listeners(relay, [listener])


if __name__ == "__main__":
    trio.run(main)
