"""The model's screens and dialogs as lines of text."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import assert_never

from pinochle_client.model import blocks
from pinochle_client.model.action import Action
from pinochle_client.model.editor import Editor, Row
from pinochle_client.model.game import narration
from pinochle_client.model.lobby.screen import LobbyScreen
from pinochle_client.model.questions import Question, TextQuestion
from pinochle_client.text import words
from pinochle_client.text.i18n import _


def _piece(piece: blocks.Piece) -> str:
    match piece:
        case blocks.Cards():
            return narration.holding(piece.cards)
        case blocks.SuitSign():
            return words.suit_name(piece.suit)
        case blocks.Styled():
            return piece.text
        case blocks.Histogram():
            return f"{piece.first}-{piece.last}"
    return piece


def _cell(cell: blocks.Cell) -> str:
    return cell if isinstance(cell, str) else " ".join(dict.fromkeys(map(_piece, cell)))


def how_to_do(actions: Iterable[Action]) -> list[str]:
    return [_("Type {word}: {label}.", word=each.word, label=each.label) for each in actions]


def _grid(grid: blocks.Grid) -> Iterator[str]:
    for line in grid.lines:
        cells = zip(grid.heads or [""] * len(line.cells), map(_cell, line.cells), strict=True)
        text = ", ".join(f"{head} {cell}".strip() for head, cell in cells if cell)
        yield _("Type {word}: {label}.", word=line.action.word, label=text) if line.action else text


def of_block(block: blocks.Block) -> Iterable[str]:
    match block:
        case blocks.Paragraph():
            return [block.text]
        case blocks.Grid():
            return _grid(block)
        case blocks.Holding():
            melds = (f"{meld.name} {meld.points} ({narration.holding(meld.cards)})" for meld in block.melds)
            return [f"{_cell(block.owner)}: {', '.join(melds) or block.if_none}."]
        case blocks.Buttons():
            return how_to_do(block.actions)
        case blocks.KeyList():
            return []
        case blocks.QrCode():
            return [block.link]
    assert_never(block)


def of_lobby(lobby: LobbyScreen) -> list[str]:
    tables = [f"{table.name}: {table.state}; {table.terms}. {table.people}" for table in lobby.tables]
    return tables or [lobby.if_no_tables]


def numbered(actions: Sequence[Action]) -> list[str]:
    return [f"{number}. {each.label}" for number, each in enumerate(actions, 1)]


def is_yes_or_no(answers: Sequence[Action]) -> bool:
    return {"yes", "no"} <= {each.name for each in answers}


def of_question(text: str, answers: Sequence[Action]) -> list[str]:
    if not is_yes_or_no(answers):
        return [text, *numbered(answers), _("Type a number, or just Enter to go back.")]
    others = (each for each in answers if each.name not in ("yes", "no"))
    also = (_("Or type {word}: {answer}.", word=each.name, answer=each.label) for each in others)
    return [" ".join([text, _("Type yes or no."), *also])]


def editing(editor: Editor, row: Row) -> Action:
    """A row of an editor, as an answer that asks for its new value."""

    def enter(typed: str) -> None:
        editor.enter(row, typed)
        editor.check()

    values = [Action(text, text, partial(editor.change, row.name, new)) for new, text in row.choices.items()]
    asking = TextQuestion(f"{row.label}:", enter) if row.numeric else Question(row.label, values)
    problem = f" ({editor.problems[row.name]})" if row.name in editor.problems else ""
    note = f". {row.note}" if row.note else ""
    return Action(row.name, f"{row.label}: {editor.caption(row)}{problem}{note}", asking)
