"""Getting in."""

import asyncio

from pinochle_client.model.front import Front
from pinochle_client.net.session import Session
from pinochle_client.text.i18n import _, from_server
from pinochle_client.text.trouble import Declined, Dropped, Refused, Trouble, Unreachable
from pinochle_protocol.replies import Unconfirmed

ASK_AGAIN_SECONDS = 1
MOST_ASKS = 300


class NotConfirmed(Trouble):
    def __init__(self) -> None:
        super().__init__(_("Nobody confirmed that it is you."))


def name_is_taken(trouble: Trouble | None) -> bool:
    return isinstance(trouble, Refused) and trouble.error.cause == "name_taken"


def problem_in(refused: Refused) -> str:
    """Without the advice that a Refused adds, which is about flags."""
    return from_server(refused.error)


def whom_to_ask(unconfirmed: Unconfirmed, name: str) -> str:
    values = {"name": name, "code": unconfirmed.code, "names": ", ".join(unconfirmed.confirmers)}
    if unconfirmed.confirmers == (name,):
        return _(
            "{name} is connected on another device. Confirm code {code} there, or ask the organiser to.",
            **values,
        )
    if unconfirmed.confirmers:
        return _("Ask the organiser, or someone at your table ({names}), to confirm code {code}.", **values)
    return _("Ask the organiser to confirm code {code}.", **values)


async def say_that_is_me(session: Session) -> Unconfirmed | None:
    try:
        return await session.say_that_is_me()
    except Refused as refused:
        if refused.code != "token":
            raise
    session.token = None  # it was this person's, until another device took over
    return await session.say_that_is_me()


async def still_unconfirmed(session: Session) -> Unconfirmed | None:
    try:
        return await session.say_that_is_me()
    except Refused as refused:
        if refused.code != "token":
            raise
        session.token = None
        raise NotConfirmed from None


async def _take_over(front: Front, session: Session) -> None:
    unconfirmed, told = await say_that_is_me(session), None
    for _ask in range(MOST_ASKS):
        if unconfirmed is None:
            return
        if unconfirmed != told:
            front.tell(whom_to_ask(told := unconfirmed, session.name))
        await asyncio.sleep(ASK_AGAIN_SECONDS)
        try:
            unconfirmed = await still_unconfirmed(session)
        except (Dropped, Unreachable):
            continue
    raise NotConfirmed


async def _settle_taken_name(front: Front, session: Session, refused: Refused) -> None:
    problem = problem_in(refused)
    while True:
        try:
            if await front.choose(problem, [_("Choose another name"), _("That is me")]) == 0:
                session.name = await front.ask(_("What shall we call you?"))
            else:
                await _take_over(front, session)
            return
        except NotConfirmed as trouble:
            problem = str(trouble)
        except (EOFError, Declined):
            raise refused from None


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
            elif name_is_taken(refused):
                await _settle_taken_name(front, session, refused)
            elif refused.code == "name" and may_rename:
                session.name = await front.ask(problem + " " + _("What shall we call you?"))
            else:
                raise
