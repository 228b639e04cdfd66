"""Mutated frames and deals files. Each must be read, or refused with the reader's own error."""

from contextlib import suppress

import msgpack

import pinochle_seeds
from pinochle_protocol import requests
from pinochle_protocol.errors import Refusal
from pinochle_protocol.framing import CLIENT_FRAME_LIMIT, BadFrame, Decoder, with_length
from pinochle_protocol.messages import error_frame
from pinochle_server.rules.game_form import DECKS
from pinochle_server.storage import deals_file

ODD = [None, True, 0, -1, 2**64 - 1, float("nan"), "", "AS", "{0}", b"x", [], [1], ["AS"], {}, {1: 2}]
ODD += [msgpack.ExtType(5, b"x"), msgpack.Timestamp(1), {"preset": []}, {"target": 500}]
KINDS = sorted(requests.KINDS)


def mutated(data, rng):
    data = bytearray(data)
    for _ in range(rng.randrange(4)):
        at, source = rng.randrange(len(data) + 1), rng.randrange(len(data) + 1)
        patch = rng.choice([b"", rng.randbytes(1), rng.randbytes(4), data[source : source + 9] * 3])
        data[at : at + rng.randrange(4)] = patch
    return bytes(data)


def one_frame(rng):
    kind = rng.choice(KINDS)
    fields = {name: rng.choice(ODD) for name in ("id", *requests.KINDS[kind].__struct_fields__)}
    body = msgpack.packb({"type": kind, **{k: v for k, v in fields.items() if rng.random() < 0.7}})
    data = with_length(mutated(body, rng)) if rng.random() < 0.9 else mutated(with_length(body), rng)
    decoder, cut = Decoder(CLIENT_FRAME_LIMIT), rng.randrange(len(data) + 1)
    with suppress(BadFrame):
        for piece in (data[:cut], data[cut:]):
            decoder.feed(piece)
            for message in iter(decoder.next, None):
                try:
                    return requests.parse(message)
                except Refusal as refusal:
                    assert len(error_frame(refusal, requests.request_id(message))) < 2000
    return None


def one_deals_file(rng):
    text = pinochle_seeds.read(rng.choice(pinochle_seeds.names())).decode()
    try:
        read = deals_file.parse(
            mutated(text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])), rng)
        )
    except deals_file.BadDeals as error:
        assert str(error).isprintable()
        return None
    decks = [sorted(deck.cards) for deck in DECKS.values()]
    assert all(sorted(card for hand in deal for card in hand) in decks for deal in read)
    return read
