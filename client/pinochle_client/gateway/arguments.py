"""Flags that the gateways share."""

import argparse

from pinochle_protocol.address import Address, parse_address


def address(text: str) -> Address:
    try:
        return parse_address(text)
    except ValueError:
        raise argparse.ArgumentTypeError("write HOST or HOST:PORT, such as 192.168.1.20:7466") from None
