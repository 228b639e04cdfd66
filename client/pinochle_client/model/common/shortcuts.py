"""What can be typed in any place."""

from functools import partial

from pinochle_client.model.action import Action, shortcut
from pinochle_client.model.blocks import paragraphs
from pinochle_client.model.common import chat, identity, settings
from pinochle_client.model.game import narration
from pinochle_client.model.history.games import open_history
from pinochle_client.model.history.replay import replay_by_id
from pinochle_client.model.lobby.new_table import list_games, new_table
from pinochle_client.model.lobby.play_now import play_as_beginner, play_now
from pinochle_client.model.page import SimplePage
from pinochle_client.model.player import Player
from pinochle_client.model.tournament import entering
from pinochle_client.model.tournament.page import Tournament, open_past_tournament, open_tournament
from pinochle_client.text.errors import Miswritten, typed_number
from pinochle_client.text.i18n import _
from pinochle_protocol import requests


def _sit(player: Player, text: str) -> requests.Sit:
    words = text.split()
    seat = typed_number(words.pop()) - 1 if words and len(words[-1]) == 1 else None
    if seat is not None and seat > 3:
        raise Miswritten
    return requests.Sit(words[0] if words else player.view.table, seat)


def _reading(*lines: str) -> SimplePage:
    return SimplePage("", partial(paragraphs, *lines))


def shortcuts(player: Player, tournament: Tournament) -> list[Action]:
    def table(text: str) -> SimplePage:
        return _reading(*narration.state_of_play(player.view, player.known.reference))

    elsewhere = [
        play_now(player),
        play_as_beginner(player),
        new_table(player),
        shortcut("sit [TABLE] [SEAT]", _("Take a seat; they are numbered from 1"), partial(_sit, player)),
        shortcut("watch TABLE", _("Watch a table"), requests.Watch),
    ]
    return [
        shortcut("hand", _("Your cards"), lambda text: _reading(narration.hand(player.view))),
        shortcut("table", _("How the game stands"), table),
        *([] if player.session.playing else elsewhere),
        list_games(player),
        open_history(player),
        replay_by_id(player),
        open_tournament(player),
        open_past_tournament(player),
        *entering.shortcuts(player, lambda: tournament.reply),
        identity.change_name(player),
        chat.mute(player),
        settings.open_settings(player),
        settings.lessons_switch(player),
    ]
