"""Names are searched by range, so they must sort on PostgreSQL as they do on SQLite."""

from functools import partial

import pytest

from sshgame.store.opening import open_postgres
from tests.support.backend import World


@pytest.mark.parametrize(("locale", "name"), [("da", "baal"), ("cs", "bach")])
async def test_the_names_that_start_alike_stay_together(postgres, locale, name):
    options = f"TEMPLATE template0 LOCALE_PROVIDER icu ICU_LOCALE '{locale}'"
    with postgres.database(options) as url:
        world = await World(partial(open_postgres, url)).start()
        for each in ("bade", name):
            await world.enter(each)
        await world.stop()
        nearest = f"SELECT name FROM players WHERE name_key >= '{name[:3]}' ORDER BY name_key"
        assert postgres.query(nearest, url) == [(name,), ("bade",)]
