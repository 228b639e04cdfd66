"""A pinochle bot to start from: python example_bot.py HOST[:PORT] NAME [--tournament]"""

import os
import random
import socket
import sys

import msgpack


def choose(view):
    """A move from `legal`, which holds all that the rules allow. Make this cleverer."""
    legal = view["you"]["legal"]
    hand = view["you"]["hand"]
    if "cards" in legal:
        return {"type": "play", "card": random.choice(legal["cards"])}
    if "suits" in legal:
        longest = max(legal["suits"], key=lambda suit: sum(card[1] == suit for card in hand))
        return {"type": "trump", "suit": longest}
    for kind in legal.keys() & {"give", "bury"}:
        trumps_last = sorted(hand, key=lambda card: card[1] == view["trump"])
        return {"type": kind, "cards": trumps_last[: legal[kind]]}
    nobody_has_bid = not any(amount for _seat, amount in view["bids"])
    return {"type": "bid", "amount": legal["min_bid"]} if nobody_has_bid else {"type": "pass"}


def main(address, name, tournament=None):
    host, _colon, port = address.partition(":")
    stream = socket.create_connection((host, int(port or 7466))).makefile("rwb")

    def send(**message):
        body = msgpack.packb(message)
        stream.write(len(body).to_bytes(4, "big") + body)
        stream.flush()

    password = os.environ.get("PINOCHLE_PASSWORD")
    send(type="hello", versions=[2], name=name, moves=["give"], password=password)
    send(type="sign_up" if tournament else "play_now")
    answered = None
    while length := stream.read(4):
        message = msgpack.unpackb(stream.read(int.from_bytes(length, "big")))
        if message["type"] == "error" and message["code"] != "stale":
            sys.exit(message["message"])
        if message["type"] == "standings" and message["stage"] == "finished" and tournament:
            return
        if message["type"] == "view":
            turn = message["table"], message["turn"]
            if message["you"]["legal"] and turn != answered:  # one turn can have several views
                answered = turn
                send(turn=message["turn"], **choose(message))
            elif message["result"] and not tournament:
                print("The game is over:", message["scores"])
                return


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) > 2 else sys.exit(__doc__)
