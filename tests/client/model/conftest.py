import pytest

from tests.support import fronts


@pytest.fixture(params=[fronts.FullScreen, fronts.Plain, fronts.Browser])
def front(request, pinochle, server):
    """Lets Ann in on that front."""

    def join(table=None, auto_play=False):
        if request.param is fronts.Browser:
            return fronts.Browser(request.getfixturevalue("new_page")(), table, auto_play)
        flags = [*(["--table", table] if table else []), *(["--auto-play"] if auto_play else [])]
        return request.param(pinochle, "join", server.address, "--name", "Ann", *flags)

    return join
