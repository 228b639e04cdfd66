"""A process in which the expert thinks. It answers questions on its input, and ends when that does."""

import importlib
import os
import signal
import sys
from typing import Literal

import msgspec

from pinochle_protocol.cards import Card, Suit
from pinochle_protocol.fields import Level
from pinochle_protocol.framing import with_length
from pinochle_server.rules.game import Sight
from pinochle_server.rules.moves import written

CANNOT_LOAD = b"\xc1"  # begins a reply that gives the cause; no msgpack value begins so


class Question(msgspec.Struct, frozen=True):
    sight: Sight
    wants: Literal["move", "hint", "forecast", "verdict"]
    suits: tuple[Suit, ...] = ()  # to forecast
    played: Card = ""  # for a verdict
    levels: tuple[Level, ...] = ()  # by seat, for a forecast or a hint


def _answer(question: Question, effort: float) -> object:
    from pinochle_server.bots.expert import choice, forecast, verdict

    if question.wants == "verdict":
        return verdict.better_card(question.sight, question.played)
    if question.wants == "forecast":
        return forecast.forecast(question.sight, question.suits, question.levels)
    if question.wants == "move":
        return written(choice.choose(question.sight, effort))
    move, reason = choice.hint(question.sight, question.levels)
    return written(move), reason.sentence()


def _load_expert() -> bytes | None:
    """The reply to every question, if it will not load."""
    try:
        for module in ("choice", "forecast", "verdict"):
            importlib.import_module(f"pinochle_server.bots.expert.{module}")
    except Exception as error:  # numpy raises several kinds, and its message may run to a page
        last_line = str(error).strip().rpartition("\n")[2]
        return CANNOT_LOAD + f"{type(error).__name__}: {last_line}".encode(errors="replace")
    return None


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then closes our input
    for library in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ[library] = "1"  # before numpy loads: the matrices are small, and the server needs a core
    if sys.platform != "win32":
        os.nice(5)
    refusal = _load_expert()
    while size := int.from_bytes(sys.stdin.buffer.read(4), "big"):
        asked = msgspec.msgpack.decode(sys.stdin.buffer.read(size), type=tuple[Question, float])
        sys.stdout.buffer.write(with_length(refusal or msgspec.msgpack.encode(_answer(*asked))))
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
