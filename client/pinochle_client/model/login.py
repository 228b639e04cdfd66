"""Getting in."""

from pinochle_client.model.front import Front
from pinochle_client.net.session import Session
from pinochle_client.text.i18n import _, from_server
from pinochle_client.text.trouble import Refused


def problem_in(refused: Refused) -> str:
    """Without the advice that a Refused adds, which is about flags."""
    problem = from_server(refused.error)
    if refused.error.message == "Someone here already has that name.":
        return problem + " " + _("If that is you, take another, and ask the organiser for your seat.")
    return problem


async def get_in(front: Front, session: Session, may_rename: bool = True) -> None:
    """Connect, asking for the password or another name if the server wants one."""
    may_ask_password = not session.password
    while True:
        try:
            return await session.connect()
        except Refused as refused:
            problem = problem_in(refused)
            if refused.code == "password" and may_ask_password:
                need = problem if session.password else _("This server needs a password.")
                question = need + " " + _("Ask the host, and type it here.")
                session.password = await front.ask(question, secret=True)
            elif refused.code == "name" and may_rename:
                session.name = await front.ask(problem + " " + _("What shall we call you?"))
            else:
                raise
