"""The server's end of one worker process."""

import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import msgspec
import trio

from pinochle_protocol.framing import with_length
from pinochle_server.bots.worker import Question

COMMAND = [sys.executable, "-P", "-m", "pinochle_server.bots.worker"]
FAILURES = (OSError, EOFError, trio.TooSlowError, trio.BrokenResourceError, trio.ClosedResourceError)


@asynccontextmanager
async def running() -> AsyncIterator[trio.Process]:
    process = await trio.lowlevel.open_process(COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    assert process.stdin and process.stdout
    try:
        yield process
    finally:
        process.kill()
        with trio.CancelScope(shield=True):
            for closing in (process.stdin.aclose, process.stdout.aclose, process.wait):
                await closing()


async def exchange(process: trio.Process, question: Question, effort: float) -> bytes:
    assert process.stdin and process.stdout
    await process.stdin.send_all(with_length(msgspec.msgpack.encode((question, effort))))
    answer = b""
    while len(answer) < 4 + int.from_bytes(answer[:4], "big"):
        if not (received := await process.stdout.receive_some()):
            raise EOFError
        answer += received
    return answer[4:]
