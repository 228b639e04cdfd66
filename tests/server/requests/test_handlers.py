"""Every request has a handler, and every refusal fits the protocol's `Error`."""

import ast
from pathlib import Path

import pinochle_protocol
import pinochle_server
from pinochle_protocol import requests
from pinochle_protocol.errors import Error
from pinochle_server.requests.handlers import ACTIONS, ORDERS, QUERIES


def test_each_request_has_one_handler_unless_the_dispatch_answers_it():
    in_dispatch = [requests.Hello, requests.Organise, requests.Ping, requests.List, requests.Stop]
    handled = [*ACTIONS, *ORDERS, *QUERIES, *in_dispatch]
    assert sorted(handled, key=str) == sorted(requests.KINDS.values(), key=str)


def test_each_value_in_a_refusal_is_a_field_of_the_error():
    named = {
        keyword.arg
        for package in (pinochle_protocol, pinochle_server)
        for path in Path(package.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) == "Refusal"
        for keyword in node.keywords
        if keyword.arg
    }
    assert "limit" in named
    assert named <= set(Error.__struct_fields__)
