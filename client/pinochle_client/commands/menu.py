"""`pinochle` with no command."""

from argparse import Namespace

from pinochle_client.commands import arguments, host, join, solo, tutorial
from pinochle_client.model.front import Front
from pinochle_client.text.errors import Declined, ExplainedError

_OFFERED = {"solo": solo.run, "tutorial": tutorial.run, "host": host.run, "join": join.run}


async def run(front: Front, given: Namespace) -> None:
    """Offer the menu again after each command, with whatever went wrong."""
    notice = ""
    while chosen := await front.menu(list(_OFFERED), notice):
        notice = ""
        try:
            await _OFFERED[chosen](front, Namespace(**vars(arguments.parse([chosen])), from_menu=True))
        except Declined:
            pass
        except ExplainedError as error:
            notice = str(error)
