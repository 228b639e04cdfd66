"""Opening a table, and starting its game."""

from pinochle_client.net.session import Session
from pinochle_protocol import requests
from pinochle_protocol.fields import Level


async def open_table(session: Session, create: requests.Create) -> None:
    await session.ask(requests.Sit((await session.ask(create)).table))
    await session.catch_up()


async def start_with_bots(session: Session, level: Level) -> None:
    view = session.known.view
    for _seat in range(view.seats.count(None) if view else 0):
        await session.ask(requests.AddBot(level=level))
    await session.ask(requests.Start())
    await session.catch_up()


async def start_tutorial(session: Session) -> None:
    await open_table(session, requests.Create(tutorial=True))
    await start_with_bots(session, "easy")


async def leave_table(session: Session) -> None:
    await session.ask(requests.Leave())
    session.known.forget_table()
    session.changed()
