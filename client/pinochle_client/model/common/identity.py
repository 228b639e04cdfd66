"""Changing one's name, and confirming that someone is who they say on a new device."""

from functools import partial

from pinochle_client.model.action import Action
from pinochle_client.model.player import Player
from pinochle_client.model.questions import Question, TextQuestion, proposal
from pinochle_client.net.organiser import prove_organiser
from pinochle_client.net.session import Session
from pinochle_client.text.i18n import _
from pinochle_protocol import pushes, requests


async def _rename(player: Player, name: str) -> None:
    session = player.session
    session.link.name = (await session.ask(requests.Rename(name))).name
    player.settings.change(name=session.link.name)
    session.say(_("You are now {name}.", name=session.link.name))
    session.changed()


def change_name(player: Player) -> Action:
    rename = partial(_rename, player)
    asking = TextQuestion(_("What shall we call you?"), rename)
    return Action("name", _("Change name"), asking, ("r",), harmless=True, usage="name NAME", typed=rename)


def device_question(device: pushes.NewDevice) -> str:
    return _("Is {name} on a new device that shows code {code}?", name=device.name, code=device.code)


async def _answer(session: Session, device: pushes.NewDevice, agree: bool) -> None:
    if device.yours_to_confirm:
        await session.ask(requests.ConfirmDevice(device.name, device.code, agree))
    else:
        await prove_organiser(session)
        await session.ask(requests.AllowDevice(device.name, device.code, agree))
    session.say(_("Done."))


def device_to_confirm(session: Session) -> Question | None:
    for device in session.known.new_devices:
        if device.yours_to_confirm or session.venue.server_data:
            answer = partial(_answer, session, device)
            return proposal(device_question(device), partial(answer, True), partial(answer, False))
    return None
