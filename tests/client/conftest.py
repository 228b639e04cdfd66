import pytest

from tests.support.browser import Phone, WebGateway, chromium
from tests.support.page_thread import PageThread


@pytest.fixture
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def start_web(tmp_path, cleanup):
    started = []

    def start(server, *flags):
        started.append(cleanup(WebGateway(server, tmp_path, *flags)))
        return started[-1]

    yield start
    assert not [each.log for each in started if "Traceback" in each.log]


@pytest.fixture
def web(start_web, server):
    return start_web(server)


@pytest.fixture
def new_page(web, cleanup):
    """A guest of the web gateway, for tests that need no browser."""
    return lambda: cleanup(PageThread(web))


@pytest.fixture
def new_phone(browser, request):
    phones = []

    def new(gateway=None, **options):
        options.setdefault("lifelike", False)
        options.setdefault("reduced_motion", "reduce")  # a tap waits for its target to come to rest
        phones.append(Phone(browser, gateway or request.getfixturevalue("web"), **options))
        return phones[-1]

    yield new
    assert not [each.complaints for each in phones if each.complaints]


@pytest.fixture
def admin(command, server):
    return lambda *words: command("admin", *words, "--data", server.data)
