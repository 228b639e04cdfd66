"""Getting in."""

from pinochle_client.model.front import Front
from pinochle_client.net.session import Session
from pinochle_client.text.i18n import _, from_server
from pinochle_client.text.trouble import Refused


async def get_in(front: Front, session: Session, may_rename: bool = True) -> None:
    """Connect, asking for the password or another name if the server wants one."""
    may_ask_password = not session.password
    while True:
        try:
            return await session.connect()
        except Refused as refused:
            problem = from_server(refused.error)
            if refused.code == "password" and may_ask_password:
                need = problem if session.password else _("This server needs a password.")
                session.password = await front.ask(
                    need + " " + _("Ask the host, and type it here."), secret=True
                )
            elif refused.code == "name" and may_rename:
                session.name = await front.ask(problem + " " + _("What shall we call you?"))
            else:
                raise
