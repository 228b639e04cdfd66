"""Getting a lost link back."""

import asyncio
from itertools import chain, repeat

from pinochle_client.net.session import Session
from pinochle_client.text.errors import ExplainedError, Refused, Unreachable
from pinochle_client.text.i18n import _

RETRY_SECONDS = (0, 0.25, 0.5, 1)


async def connect_patiently(session: Session) -> None:
    """It waits for a server that is down or full."""
    for pause in chain(RETRY_SECONDS, repeat(RETRY_SECONDS[-1])):
        await asyncio.sleep(pause)
        try:
            return await session.link.connect()
        except Refused as refused:
            if refused.code not in ("limit", "unavailable"):
                raise
        except Unreachable:
            if session.venue.private:
                raise ExplainedError(
                    _("The game's server has stopped. Run pinochle solo to go on.")
                ) from None
    return None


async def stay_connected(session: Session) -> None:
    """It ends only by raising an error that connecting again cannot mend."""
    link = session.link
    while link.connection:
        await link.keep_alive(link.connection)
        link.connection = None
        if session.has_quit:
            await asyncio.Event().wait()  # connecting again would undo it
        if session.known.farewell:
            raise ExplainedError(session.known.farewell)
        session.known.new_devices = ()  # the server tells any that still wait
        session.changed()
        await connect_patiently(session)
