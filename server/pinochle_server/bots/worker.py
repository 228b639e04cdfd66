"""The process in which the expert thinks. It answers questions on its input, and ends when that does."""

import os
import signal
import sys

import msgspec

from pinochle_protocol.cards import Suit
from pinochle_protocol.framing import with_length
from pinochle_server.rules.game import Sight
from pinochle_server.rules.moves import written


class Question(msgspec.Struct, frozen=True):
    sight: Sight
    suits: tuple[Suit, ...] = ()  # to forecast; with none, the question is what to do


def _answer(question: Question) -> object:
    from pinochle_server.bots.expert import choice, forecast

    if question.suits:
        return forecast.forecast(question.sight, question.suits)
    advice = choice.advise(question.sight)
    return written(advice.move), advice.reason.sentence()


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then closes our input
    for library in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ[library] = "1"  # before numpy loads: the matrices are small, and the server needs a core
    if sys.platform != "win32":
        os.nice(5)
    while size := int.from_bytes(sys.stdin.buffer.read(4), "big"):
        question = msgspec.msgpack.decode(sys.stdin.buffer.read(size), type=Question)
        sys.stdout.buffer.write(with_length(msgspec.msgpack.encode(_answer(question))))
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
