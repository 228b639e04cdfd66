import tracemalloc

import msgpack
import pytest

from pinochle_protocol.framing import (
    CLIENT_FRAME_LIMIT,
    BadFrame,
    Decoder,
    frame,
    joined_frame,
    pack,
    with_length,
)


def decoded(data):
    decoder = Decoder(CLIENT_FRAME_LIMIT)
    decoder.feed(data)
    return decoder.next()


def test_frames_arrive_one_byte_at_a_time():
    messages = [{"type": "ping", "id": n, "text": "♠" * n} for n in range(5)]
    decoder, heard = Decoder(CLIENT_FRAME_LIMIT), []
    for byte in b"".join(map(frame, messages)):
        decoder.feed(bytes([byte]))
        heard += iter(decoder.next, None)
    assert heard == messages
    assert not decoder.mid_frame


def test_one_string_may_fill_a_frame():
    message = {"a": "x" * (CLIENT_FRAME_LIMIT - 6)}
    assert len(frame(message)) == 4 + CLIENT_FRAME_LIMIT
    assert decoded(frame(message)) == message


def test_a_long_frame_is_refused_from_its_header():
    with pytest.raises(BadFrame):
        decoded((CLIENT_FRAME_LIMIT + 1).to_bytes(4, "big"))


@pytest.mark.parametrize(
    "body", [b"", b"\xc1", b"\x90", b"\x80\x80", b"\x81\x90\x01", b"\x91" * 5000, b"\x81\xa1\xff\x01"]
)
def test_what_is_not_one_map_is_refused(body):
    with pytest.raises(BadFrame):
        decoded(with_length(body))


@pytest.mark.parametrize("header", [b"\xdc\x0f\xff", b"\xdc\x01\x00"])
def test_nested_array_headers_allocate_little(header):
    tracemalloc.start()
    with pytest.raises(BadFrame):
        decoded(with_length(header * 1300))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 3_000_000


@pytest.mark.parametrize("size", [0, 15, 16, 40])
def test_two_packed_maps_join_into_one(size):
    shared = {f"k{n}": n for n in range(size)}
    assert msgpack.unpackb(joined_frame(pack(shared), {"you": 1})[4:]) == {**shared, "you": 1}
