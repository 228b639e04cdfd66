"""Our rules: saving a table's rules on the server under a name, using a saved set, and deleting one."""

from collections.abc import Iterable
from functools import partial

from pinochle_client.model.action import Action
from pinochle_client.model.player import Player
from pinochle_client.model.questions import Question, TextQuestion, confirmation
from pinochle_client.net.organiser import prove_organiser
from pinochle_client.profile import saved_rules_copy
from pinochle_client.text.errors import ExplainedError, Miswritten
from pinochle_client.text.i18n import _
from pinochle_client.text.nearest_name import set_called, suggestion
from pinochle_protocol import requests
from pinochle_protocol.house import NamedRules, changed


async def fetch(player: Player) -> tuple[NamedRules, ...]:
    sets = (await player.session.ask(requests.OurRules())).sets
    if player.session.venue.server_data:
        saved_rules_copy.remember(sets)
    return sets


async def _is_organiser(player: Player) -> bool:
    if player.session.venue.server_data:
        await prove_organiser(player.session)
    return bool(player.session.venue.server_data)


async def _save(player: Player, name: str) -> None:
    request = requests.KeepRules if await _is_organiser(player) else requests.SaveRules
    await player.session.ask(request(name, changed(player.view.rules)))
    await fetch(player)
    player.session.say(_("Saved. New table now offers {name}.", name=name))


async def _delete(player: Player, name: str) -> None:
    request = requests.DropRules if await _is_organiser(player) else requests.DeleteRules
    await player.session.ask(request(name))
    await fetch(player)
    player.session.say(_("Done."))


def _may_change(player: Player, saved: NamedRules) -> bool:
    return saved.yours or bool(player.session.venue.server_data)


async def _save_or_ask(player: Player, name: str) -> None:
    saved = set_called(name, await fetch(player))
    if saved and _may_change(player, saved):
        text = _("Replace the rules called {name}?", name=saved.name)
        player.open(confirmation(text, partial(_save, player, name)))
    else:
        await _save(player, name)


async def use_by_name(player: Player, name: str, others: Iterable[str]) -> None:
    """`others` are what else the player may have meant."""
    sets = await fetch(player)
    if saved := set_called(name, sets):
        await player.session.ask(requests.Configure(rules=changed(saved.rules)))
    elif near := suggestion(name, (each.name for each in sets)) or suggestion(name.split()[0], others):
        raise ExplainedError(f"{Miswritten()} {near}")
    else:
        raise Miswritten


async def _open(player: Player) -> None:
    def use(name: str, saved: NamedRules) -> Action:
        return Action(
            f"use {name}", _("Play by {name}", name=name), requests.Configure(rules=changed(saved.rules))
        )

    def delete(name: str) -> Action:
        sure = confirmation(_("Delete the rules called {name}?", name=name), partial(_delete, player, name))
        return Action(f"delete {name}", name, sure)

    sets = await fetch(player)
    naming = TextQuestion(_("A name for these rules:"), partial(_save_or_ask, player))
    answers = [Action("save", _("Save this table's rules"), naming), *(use(each.name, each) for each in sets)]
    if own := [delete(each.name) for each in sets if _may_change(player, each)]:
        answers.append(Action("delete", _("Delete saved rules"), Question(_("Delete which?"), own)))
    player.open(Question(_("The server keeps saved rules for other evenings."), answers, _("Our rules")))


def open_our_rules(player: Player) -> Action:
    def typed(text: str) -> object:
        match text.split(maxsplit=1):
            case []:
                return _open(player)
            case [word, name] if word.lower() in ("save", "delete"):
                return (_save_or_ask if word.lower() == "save" else _delete)(player, name)
        raise Miswritten

    usage = "ours [save NAME | delete NAME]"
    return Action("ours", _("Our rules"), partial(_open, player), ("u",), usage=usage, typed=typed)
