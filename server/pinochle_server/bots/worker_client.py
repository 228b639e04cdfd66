"""Putting questions to the worker process, which starts on first need and ends when idle."""

import math
import subprocess
import sys
from collections.abc import Sequence

import msgspec
import trio

from pinochle_protocol.cards import Suit
from pinochle_protocol.errors import Sentence
from pinochle_protocol.forecast import Forecast
from pinochle_protocol.framing import with_length
from pinochle_server.bots.worker import Question
from pinochle_server.rules import moves
from pinochle_server.rules.game import Sight

COMMAND = [sys.executable, "-P", "-m", "pinochle_server.bots.worker"]
ANSWER_SECONDS = 5
IDLE_SECONDS = 60
REMEMBERED = 256


class NoAnswer(Exception):
    pass


class _PendingAnswer:
    def __init__(self) -> None:
        self.data: bytes | None = None
        self.settled = trio.Event()
        self.askers = 0  # who are still waiting for it

    @property
    def failed(self) -> bool:
        return self.settled.is_set() and not self.data

    async def within(self, seconds: float) -> bytes:
        self.askers += 1
        try:
            with trio.move_on_after(seconds):
                await self.settled.wait()
        finally:
            self.askers -= 1
        if not self.data:
            raise NoAnswer("the worker failed" if self.failed else f"no answer in {seconds:g} s")
        return self.data


class Worker:
    def __init__(self, nursery: trio.Nursery) -> None:
        self._nursery = nursery
        self._process: trio.Process | None = None
        self._scope = trio.CancelScope()  # cancelling it ends the process
        self._turn = trio.StrictFIFOLock()
        # One from each queue waits for the worker, so that neither people nor bots hold the others up.
        self._people, self._bots = trio.StrictFIFOLock(), trio.StrictFIFOLock()
        self._answers: dict[Question, _PendingAnswer] = {}

    async def move(self, sight: Sight, seconds: float) -> moves.Move:
        answer = await self._ask(Question(sight), self._bots).within(seconds)
        return moves.read(msgspec.msgpack.decode(answer)[0])

    async def hint(self, sight: Sight) -> tuple[moves.Move, Sentence]:
        answer = await self._ask_for_person(Question(sight))
        word, reason = msgspec.msgpack.decode(answer, type=tuple[str, Sentence])
        return moves.read(word), reason

    async def forecast(self, sight: Sight, suits: Sequence[Suit]) -> dict[Suit, Forecast]:
        answer = await self._ask_for_person(Question(sight, tuple(suits)))
        return msgspec.msgpack.decode(answer, type=dict[Suit, Forecast])

    async def _ask_for_person(self, question: Question) -> bytes:
        """Everyone at a table asks for the same review, so they share one answer."""
        answer = self._answers.get(question)
        if answer is None or answer.failed:
            answer = self._answers[question] = self._ask(question, self._people)
            if len(self._answers) > REMEMBERED:
                del self._answers[next(iter(self._answers))]
        return await answer.within(ANSWER_SECONDS)

    def _ask(self, question: Question, queue: trio.StrictFIFOLock) -> _PendingAnswer:
        """The exchange has a task of its own, so that an asker who gives up leaves none half done."""
        answer = _PendingAnswer()

        async def exchange() -> None:
            async with queue, self._turn:
                answer.data = await self._exchange(question) if answer.askers else None
                answer.settled.set()

        self._nursery.start_soon(exchange)
        return answer

    async def _exchange(self, question: Question) -> bytes | None:
        self._scope.deadline = math.inf
        try:
            with trio.fail_after(ANSWER_SECONDS):
                if self._process is None or self._scope.cancel_called or self._process.returncode is not None:
                    self._scope.cancel()
                    self._scope = trio.CancelScope()
                    self._process = await self._nursery.start(self._run, self._scope)
                assert self._process and self._process.stdin and self._process.stdout
                await self._process.stdin.send_all(with_length(msgspec.msgpack.encode(question)))
                answer = b""
                while len(answer) < 4 + int.from_bytes(answer[:4], "big"):
                    if not (received := await self._process.stdout.receive_some()):
                        raise EOFError
                    answer += received
        except (OSError, EOFError, trio.TooSlowError, trio.BrokenResourceError, trio.ClosedResourceError):
            self._scope.cancel()
            return None
        self._scope.deadline = trio.current_time() + IDLE_SECONDS
        return answer[4:]

    async def _run(self, scope: trio.CancelScope, task_status: trio.TaskStatus[trio.Process]) -> None:
        process = await trio.lowlevel.open_process(COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert process.stdin and process.stdout
        try:
            task_status.started(process)
            with scope:
                await process.wait()
        finally:
            process.kill()
            with trio.CancelScope(shield=True):
                for closing in (process.stdin.aclose, process.stdout.aclose, process.wait):
                    await closing()
