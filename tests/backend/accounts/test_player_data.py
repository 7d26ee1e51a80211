"""Every column that names a player is declared, so that erasing, merging and exporting know it."""

from sshgame.backend.accounts.player_data import DECLARED
from sshgame.backend.core.hooks import Hook

NOT_OF_PLAYERS = {"id", "session_id", "server_id", "number"}
"""A player's id is a BIGINT. So are these columns, and no others."""

RELEASED_KEYS = (
    "format name id guest muted created seen address keys recovery_code_until sessions bans ratings"
    " records link_code_until preferences rating_history level_records bests conduct puzzles"
    " competitions trophies blocked setups followed opponents talk seeks notices reports"
)


def columns_that_name_a_player(tx, shared):
    columns = tx.rows(
        "SELECT table_name, column_name, data_type FROM information_schema.columns"
        " WHERE table_schema = current_schema()"
        if shared
        else "SELECT t.name, c.name, c.type FROM sqlite_master t, pragma_table_info(t.name) c"
        " WHERE t.type = 'table'"
    )
    return {"players.id"} | {
        f"{table}.{column}"
        for table, column, kind in columns
        if "player_id" in column or (kind.upper() == "BIGINT" and column not in NOT_OF_PLAYERS)
    }


async def test_every_column_that_names_a_player_is_declared_once(world):
    shared = world.backend.store.shared
    stored = await world.backend.read(lambda tx: columns_that_name_a_player(tx, shared))
    declared = [column for part in DECLARED for column in (*part.deleted, *part.handled)]
    assert sorted(declared) == sorted(stored), "See PlayerData in accounts/player_data.py."
    assert {column.split()[0] for part in DECLARED for column in part.keeps_guest} <= stored


async def test_no_feature_takes_another_s_key_in_a_players_data(world, ada):
    def keys(tx):
        parts = [part for part in DECLARED if part.export]
        return [key for part in parts for key in part.export(tx, ada.player.id, 0)]

    exported = await world.backend.read(keys)
    assert len(exported) == len(set(exported))
    assert set(await ada.account.data()) >= set(RELEASED_KEYS.split())


def test_subscribers_come_in_one_order_however_they_were_imported():
    def subscriber(module):
        def name():
            return module

        name.__module__ = module
        return name

    hook = Hook()
    hook.subscribe(subscriber("talk"))
    hook.subscribe_early(subscriber("rating"))
    hook.subscribe(subscriber("lobby"))
    assert [each() for each in hook] == ["rating", "lobby", "talk"]
