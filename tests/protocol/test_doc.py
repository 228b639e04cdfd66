"""docs/protocol.md names every message and field, in the row or the section that is about it."""

import re
from pathlib import Path
from typing import get_args, get_type_hints

import pytest
from msgspec import Struct

from pinochle_protocol import pushes, requests
from pinochle_protocol.errors import Code, Error, Sentence
from pinochle_protocol.house import Rules
from pinochle_protocol.messages import Request, reply_type
from pinochle_protocol.view import PublicView, View

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "protocol.md").read_text("utf-8")


def section(page, title):
    return page.split(f"\n## {title}\n")[1].split("\n## ")[0]


def names(text):
    """The words that stand alone in backticks, with or without a `?`."""
    return {span.removesuffix("?") for span in re.findall(r"`([^`]+)`", text)}


def rows(text):
    """For each name in a row's first cell, that row's other cells."""
    lines = [line.split("|")[1:-1] for line in text.splitlines() if line.startswith("|")]
    return {name: cells for first, *cells in lines for name in names(first)}


def structs_in(annotation):
    if isinstance(annotation, type) and issubclass(annotation, Struct):
        return [annotation]
    return [kind for inner in get_args(annotation) for kind in structs_in(inner)]


def absent(owner, wanted, found):
    return {f"{owner}.{name}" for name in wanted if name not in found}


def gaps_in_value(page, annotation, cell):
    """A nested Struct is spelled out in the cell as `{a, b}`, or named there and has a row of its own."""
    gaps, shared = set(), rows(section(page, "Shared values"))
    for kind in structs_in(annotation):
        if issubclass(kind, Request | PublicView | Sentence | Rules):
            continue  # each has a section of its own
        if kind.__name__ in shared and kind.__name__ in names(cell):
            gaps |= gaps_in_fields(page, kind.__name__, kind, shared[kind.__name__][0])
            continue
        groups = [set(re.findall(r"\w+", group)) for group in re.findall(r"`\{(.*?)\}`", cell)]
        gaps |= min((absent(kind.__name__, kind.__struct_fields__, each) for each in groups or [()]), key=len)
        for inner in get_type_hints(kind).values():
            gaps |= gaps_in_value(page, inner, cell)
    return gaps


def gaps_in_fields(page, owner, kind, cell):
    gaps = absent(owner, kind.__struct_fields__, names(cell))
    for annotation in get_type_hints(kind).values():
        gaps |= gaps_in_value(page, annotation, cell)
    return gaps


def gaps_in(page):
    request_rows, push_rows, view_rows = (rows(section(page, t)) for t in ("Requests", "Pushes", "The view"))
    gaps = absent("requests", requests.KINDS, request_rows) | absent("pushes", pushes.KINDS, push_rows)
    for name in requests.KINDS.keys() & request_rows.keys():
        kind, (sent, added) = requests.KINDS[name], request_rows[name]
        gaps |= gaps_in_fields(page, name, kind, sent)
        request = kind(**dict.fromkeys(kind.__struct_fields__))
        gaps |= gaps_in_fields(page, f"{name}.ok", reply_type(request), added)
    for name in pushes.KINDS.keys() & push_rows.keys() - {"view"}:
        gaps |= gaps_in_fields(page, name, pushes.KINDS[name], push_rows[name][0])
    gaps |= absent("view", View.__struct_fields__, view_rows)
    for name in view_rows.keys() & View.__struct_fields__:
        gaps |= gaps_in_value(page, get_type_hints(View)[name], view_rows[name][0])
    errors = section(page, "Replies")
    error_fields, codes = (rows(table) for table in errors.split("\n| code |"))
    return (
        gaps | absent("error", Error.__struct_fields__, error_fields) | absent("code", get_args(Code), codes)
    )


def test_nothing_is_missing():
    assert gaps_in(PAGE) == set()


def test_every_house_rule_has_a_row_on_the_page_that_it_links_to():
    assert "(rules.md#house-rules)" in section(PAGE, "Requests")
    listed = rows(section((DOCS / "rules.md").read_text("utf-8"), "House rules"))
    assert absent("rules", Rules.__struct_fields__, listed) == set()


@pytest.mark.parametrize(
    ("row", "word", "gap"),
    [
        ("`reference`", "reference", "requests.reference"),
        ("`sit`", "table", "sit.table"),
        ("`create`", "table", "create.ok.table"),
        ("`tallies`", "wins", "Tally.wins"),
        ("`probe`", "probe", "pushes.probe"),
        ("`closed`", "reason", "closed.reason"),
        ("`versions`", "addresses", "error.addresses"),
        ("`stale`", "stale", "code.stale"),
        ("`table`, `turn`", "turn", "view.turn"),
        ("`result`", "seat", "Result.seat"),
        ("`Legal`", "give", "Legal.give"),
    ],
)
def test_a_name_taken_from_its_row_is_missed(row, word, gap):
    [line] = [line for line in PAGE.splitlines() if line.startswith(f"| {row}")]
    assert gaps_in(PAGE.replace(line, re.sub(rf"\b{word}\b", "", line).replace("``", ""))) == {gap}
