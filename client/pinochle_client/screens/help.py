"""The help page: the keys, the game in brief, and the meld table."""

from pinochle_client import words
from pinochle_client.i18n import _
from pinochle_client.screens import cards
from pinochle_client.ui.screen import Command
from pinochle_client.ui.text import Span, Text, columns, wrap


def meld_table() -> list[tuple[str, str, str]]:
    """Each meld's name, cards and points, with those of its double in brackets."""
    return [
        (words.meld_name("run"), _("A 10 K Q J of trump"), "150 (1500)"),
        (words.meld_name("trump_marriage"), _("K Q of trump"), "40"),
        (words.meld_name("marriage"), _("K Q of another suit"), "20"),
        (words.meld_name("dix"), _("9 of trump"), "10"),
        (words.meld_name("aces"), _("an ace of each suit"), "100 (1000)"),
        (words.meld_name("kings"), _("a king of each suit"), "80 (800)"),
        (words.meld_name("queens"), _("a queen of each suit"), "60 (600)"),
        (words.meld_name("jacks"), _("a jack of each suit"), "40 (400)"),
        (words.meld_name("pinochle"), " ".join(cards.label(card)[1] for card in ("JD", "QS")), "40 (300)"),
    ]


def game_in_brief() -> list[str]:
    return [
        _("Bid the points that you and your partner will make. The highest bidder names trump."),
        _("Points come from melds in your hand, scored for you, and from tricks."),
        _("Cards rank A 10 K Q J 9. Each A, 10 and K taken is worth 10, as is the last trick."),
        _("Follow suit if you can. If trump is led, beat it if you can. Trump beats other suits."),
        _("If the bidders fall short, they score nothing and lose the amount bid."),
    ]


def _heading(text: str) -> list[Span]:
    return [("title", text)]


def help_lines(commands: list[Command], width: int) -> list[Text]:
    keys = [(" ".join(command.key_names), command.label) for command in commands]
    keys += [
        ("250 Enter", _("Bid; the arrows step by 10")),
        ("p F12", _("Pass")),
        ("h Enter", _("Name trump: s, h, c or d")),
        ("qs Enter", _("Play a card; or use the arrows, or click it")),
    ]
    lines: list[Text] = [_heading(_("Melds (in brackets: held twice)"))]
    lines += [columns(row, (20, 28, width - 48)) for row in meld_table()]
    lines += ["", _heading(_("Keys"))]
    lines += [columns(([("key", key)], label), (20, width - 20)) for key, label in keys]
    lines += ["", _heading(_("The game"))]
    return lines + [line for sentence in game_in_brief() for line in wrap(sentence, width)]
