"""Changing one's name, and confirming that someone is who they say on a new device."""

from functools import partial

from pinochle_client.model.dialogs import Action, Question, TextQuestion
from pinochle_client.model.player import Player
from pinochle_client.net.organiser import prove_organiser
from pinochle_client.net.session import Session
from pinochle_client.text.i18n import _
from pinochle_protocol import pushes, requests


async def rename(player: Player, name: str) -> None:
    await player.session.rename(name)
    player.settings.change(name=player.session.name)
    player.session.say(_("You are now {name}.", name=player.session.name))


def change_name(player: Player) -> Action:
    return Action(
        "name", _("Change name"), TextQuestion(_("What shall we call you?"), partial(rename, player))
    )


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
    for device in session.new_devices:
        if device.yours_to_confirm or session.server_data:
            yes = Action("yes", _("Yes"), partial(_answer, session, device, True))
            no = Action("no", _("No"), partial(_answer, session, device, False))
            return Question(device_question(device), [yes, no])
    return None
