"""Calling friends to the server, or to one table, with a link that a QR code can hold."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from pinochle_client.model.dialogs import Action, Dialog
from pinochle_client.model.player import Player
from pinochle_client.text.i18n import _
from pinochle_protocol.address import is_loopback


@dataclass(eq=False)
class Invitation(Dialog):
    link: str
    text: str
    hides_turn = True


def invite(player: Player) -> list[Action]:
    address, view = player.session.web_address, player.session.view
    if not address or (view and (view.round or view.options.tutorial)):
        return []
    if view:
        invitation = Invitation(f"{address}/t/{view.table}", _("Friends scan this to join your table."))
    else:
        invitation = Invitation(address, _("Friends scan this to play in a browser."))
    if is_loopback(urlsplit(address).hostname or ""):
        invitation.text = _("Only this machine can open this address. Is it on a network?")
    return [Action("invite", _("Invite"), invitation)]
