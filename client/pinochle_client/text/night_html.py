"""The night's summary as one HTML file, which needs no other file and runs no script."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape

from pinochle_client.text import honours, i18n, results, words
from pinochle_client.text.i18n import _
from pinochle_client.text.meld_names import meld_name
from pinochle_client.text.scale import points
from pinochle_protocol import replies
from pinochle_protocol.cards import Card, in_order
from pinochle_protocol.record import Position
from pinochle_protocol.text import printable

HandId = tuple[str, int]  # a game, and a hand's number

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_STYLE = """
body { font: 1rem/1.5 system-ui, sans-serif; max-width: 46rem; margin: 0 auto; padding: 1rem;
  background: #faf7f0; color: #1d2320; overflow-wrap: break-word }
a { white-space: nowrap } h1, h2, a { color: #14573a } h1 { margin-bottom: 0 } h3 { margin-bottom: .2rem }
table { border-collapse: collapse; width: 100% }
td { padding: .3rem .5rem; border-bottom: 1px solid #d9d4c7 }
section { margin-top: 2rem; padding: 0 1rem 1rem; border: 2px solid #d9d4c7; border-radius: .5rem }
section:target { border-color: #14573a } summary { margin-top: 1rem; cursor: pointer }
.card { display: inline-block; direction: ltr; margin: 1px 0; padding: 0 .2rem; background: #fff;
  border: 1px solid #aaa; border-radius: .2rem } .red { color: #b3121b }
"""


def _text(text: str) -> str:
    return f"<bdi>{escape(printable(text))}</bdi>"


def _cards(cards: Iterable[Card]) -> str:
    return " ".join(
        f'<span class="card{" red" * (card[1] in "DH")}">{escape(words.card_label(card))}</span>'
        for card in cards
    )


def _table(rows: Iterable[Iterable[str]]) -> str:
    """Of cells that are markup already."""
    lines = ("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>\n" for row in rows)
    return f"<table>\n{''.join(lines)}</table>"


def _hand(anchor: str, title: str, positions: Sequence[Position]) -> str:
    first = positions[0]
    view = positions[-1].view
    names = [_text(seat.name if seat else "") for seat in view.seats]
    rules = view.options.rules
    dealt = [[name, _cards(in_order(held))] for name, held in zip(names, first.held, strict=True)]
    if first.aside:
        dealt.append([_text(_("Kitty")), _cards(first.aside)])
    calls = ", ".join(f"{names[seat]} {_text(words.call(rules, amount))}" for seat, amount in view.bids)
    shown = next((each.view.melds for each in positions if each.view.melds), ())
    melds = [
        [
            names[seat],
            _text(meld_name(meld.name)),
            _cards(meld.cards),
            _text(points(rules, meld.points)),
        ]
        for seat, own in enumerate(shown)
        for meld in own
    ]
    # The second copy of each card can make two tricks alike, so they are told apart by the cards left.
    whole = {sum(map(len, each.held)): each.view.last_trick for each in positions if not each.view.trick}
    tricks = [
        [str(number), *(f"{names[seat]} {_cards([card])}" for seat, card in trick.cards)]
        for number, trick in enumerate(filter(None, whole.values()), 1)
    ]
    parts = [
        f'<section id="{anchor}"><h2>{_text(title)}</h2>',
        f"<p>{_text(results.account(view, view.last_hand))}</p>" if view.last_hand else "",
        _table(dealt),
        f"<h3>{_text(_('Auction'))}</h3><p>{calls}</p>",
        f"<h3>{_text(_('Melds'))}</h3>{_table(melds)}" if melds else "",
        f"<details><summary>{_text(_('Tricks'))}</summary>{_table(tricks)}</details>" if tricks else "",
        "</section>",
    ]
    return "\n".join(parts)


def document(night: replies.Tonight, hands: Mapping[HandId, Sequence[Position]]) -> str:
    """An honour whose hand is not among these has no link."""
    anchors = {key: f"hand-{number}" for number, key in enumerate(hands, 1)}
    titles: dict[HandId, dict[str, None]] = {key: {} for key in hands}
    rows = []
    for honour in night.honours:
        what, who, why = honours.row(honour)
        link = ""
        if (key := (honour.game or "", honour.hand)) in hands:
            titles[key][what] = None
            link = f'<a href="#{anchors[key]}">{_text(_("See the hand"))}</a>'
        rows.append([_text(what), f"<b>{_text(who)}</b>", _text(why), link])
    title = honours.dated_title(night.began) if night.began else _("Tonight")
    movers = _table(map(_text, row) for row in honours.movers_table(night))
    parts = [
        "<!doctype html>",
        f'<html lang="{escape(i18n.language())}" dir="{"rtl" if i18n.right_to_left() else "ltr"}">',
        '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        f"<title>{escape(title)}</title><style>{_STYLE}</style>",
        f"<h1>{_text(title)}</h1><p>{_text(honours.extent(night))}</p>",
        _table(rows),
        f"<h2>{_text(_('Ratings that moved most'))}</h2>{movers}" if night.movers else "",
        *(_hand(anchors[key], ", ".join(titles[key]), positions) for key, positions in hands.items()),
        "</html>\n",
    ]
    return "\n".join(parts)
