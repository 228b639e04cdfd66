"""The templates, and what they may use."""

import hashlib
from collections.abc import Callable
from functools import cache, lru_cache, partial
from importlib import resources
from typing import NamedTuple

import jinja2
import segno
from markupsafe import Markup

from pinochle_client.model import chat, game, history, identity, lobby, narration, pages, seating, turn
from pinochle_client.model.dialogs import Action
from pinochle_client.model.numbers import MOST_DIGITS
from pinochle_client.text import (
    house_rules,
    i18n,
    lessons,
    past_games,
    results,
    rules_summary,
    scale,
    sides,
    standings,
    words,
)
from pinochle_client.web import pieces
from pinochle_protocol import cards, requests
from pinochle_protocol.forecast import best_suit
from pinochle_protocol.text import CHAT_LIMIT, PLAYER_NAME_LIMIT

_TYPES = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_REMEMBERED = {"bits": ("face", "card", "held", "pip", "suit"), "felt": ("seat",), "reports": ()}


class Asset(NamedTuple):
    body: bytes
    content_type: str
    address: str  # it holds a hash of the body, so that no cached copy outlives an upgrade


@cache
def assets() -> dict[str, Asset]:
    found = {}
    for file in (resources.files(__package__) / "static").iterdir():
        body = file.read_bytes()
        address = f"/static/{hashlib.sha256(body).hexdigest()[:12]}/{file.name}"
        found[file.name] = Asset(body, _TYPES[file.name.rpartition(".")[2]], address)
    return found


@lru_cache(64)
def _qr_code(link: str) -> Markup:
    code = segno.make(link, error="m", micro=False)
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass="qr"))


class Offered(NamedTuple):
    action: Action
    harmless: bool  # then it may be repeated, and a tap meant for the last screen does no damage


@lru_cache(1024)
def _tap_attributes(name: str, harmless: bool) -> Markup:
    return Markup('data-action="{}" data-harmless' if harmless else 'data-action="{}"').format(name)


class Controls:
    """What one picture lets the guest do. Nothing else that a page sends has any effect."""

    def __init__(self) -> None:
        self.actions: dict[str, Offered] = {}
        self.entries: dict[str, Callable[[str], object]] = {}

    def tap(self, action: Action, harmless: bool = False) -> Markup:
        """The attributes of an element that does this."""
        self.actions[action.name] = Offered(action, harmless)
        return _tap_attributes(action.name, harmless)

    def entry(self, name: str, takes: Callable[[str], object]) -> Markup:
        """The attribute of a form or a field whose text goes to this function."""
        self.entries[name] = takes
        return Markup('data-entry="{}"').format(name)


def _remembered(macro: Callable[..., str]) -> Callable[..., str]:
    """For a macro whose markup depends on its arguments and the language alone."""
    in_language = lru_cache(4096)(lambda language, *arguments, **named: macro(*arguments, **named))
    return lambda *arguments, **named: in_language(i18n.language(), *arguments, **named)


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__ or ""),
        autoescape=True,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    modules = chat, game, history, identity, lobby, narration, pages, seating, turn, cards, requests, pieces
    modules_of_text = house_rules, i18n, lessons, past_games, results, rules_summary, sides, standings, words
    for module in (*modules, *modules_of_text):
        environment.globals[module.__name__.rpartition(".")[2]] = module
    environment.globals |= {
        "_": i18n._,
        "Action": Action,
        "best_suit": best_suit,
        "partial": partial,
        "zip": zip,
        "assets": assets(),
    }
    environment.globals |= {"qr_code": _qr_code, "points": scale.points, "signed": scale.signed}
    environment.globals |= {
        "CHAT_LIMIT": CHAT_LIMIT,
        "NAME_LIMIT": PLAYER_NAME_LIMIT,
        "MOST_DIGITS": MOST_DIGITS,
    }
    for name in _REMEMBERED:  # files of macros, which each template may call as `bits.card(...)`
        environment.globals[name] = macros = environment.get_template(f"{name}.html").module
        for macro in _REMEMBERED[name]:
            setattr(macros, macro, _remembered(getattr(macros, macro)))
    return environment


def compile_templates() -> None:
    for name in _environment().list_templates():
        _environment().get_template(name)


def root_attributes() -> dict[str, str]:
    return {"lang": i18n.language(), "dir": "rtl" if i18n.right_to_left() else "ltr"}


def page(template: str, **values: object) -> str:
    return _environment().get_template(f"{template}.html").render(root=root_attributes(), **values)


def parts(template: str, **values: object) -> dict[str, str]:
    """Each of the template's blocks, by name."""
    compiled = _environment().get_template(f"{template}.html")
    context = compiled.new_context(values)
    return {name: "".join(block(context)) for name, block in compiled.blocks.items()}
