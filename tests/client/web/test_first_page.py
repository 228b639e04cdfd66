"""What the first page offers, and the wishes that it passes on, with no browser."""

from tests.client.web.test_safety import on_asyncio
from tests.support.pages import Page


@on_asyncio
async def test_a_tournament_is_offered_while_it_is_open_for_sign_up(web, server):
    async with Page(web.port) as page:
        assert "tournament" not in (await page.get("/"))[1]
        server.organiser().do("open_tournament")
        assert 'name="tournament"' in (await page.get("/"))[1]
        response, _text = await page.post("/join", name="Ann", tournament="")
        assert response.headers["Location"] == "/?tournament"


@on_asyncio
async def test_a_table_that_has_gone_is_not_offered(web):
    async with Page(web.port) as page:
        _response, text = await page.get("/t/gone")
        assert "That table has been closed." in text and "Play now" in text
        assert "Join table" not in text and 'name="table"' not in text


@on_asyncio
async def test_an_invitation_outlasts_a_refused_name_and_another_language(web, server):
    table = server.join("Bo").do("create")["table"]
    wishes = {"table": table, "with": "2"}
    async with Page(web.port) as page:
        _response, first = await page.get(f"/t/{table}?with=2")
        assert f"/?again&table={table}&with=2&lang=ar" in first
        _response, in_arabic = await page.get(f"/?again&table={table}&with=2&lang=ar")
        _response, refused = await page.post("/join", name="Bo", **wishes)
        assert all('name="with" value="2"' in each for each in (first, in_arabic, refused))
        response, _text = await page.post("/join", name="Ann", **wishes)
        assert response.headers["Location"] == f"/?table={table}&with=2"
        response, _text = await page.get(f"/t/{table}?with=2")
        assert dict(response.url.query) == wishes


@on_asyncio
async def test_the_forms_address_leads_to_the_first_page(web):
    async with Page(web.port) as page:
        assert "Your name" in (await page.get("/join"))[1]
