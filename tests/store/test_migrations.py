import pytest

from sshgame.store import CannotOpen, migrations, service

RELEASE = migrations.LATEST


@pytest.fixture
async def add_migration(open_store, monkeypatch, tmp_path):
    """Starts from an up-to-date database. Takes a file's name, without its number, and its SQL."""
    await (await open_store()).close()
    folder = tmp_path / "migrations"
    folder.mkdir()
    shipped = migrations.SCRIPTS

    def add(name, sql, version=RELEASE + 1):
        (folder / f"{version:04}_{name}").write_text(sql)
        monkeypatch.setattr(migrations, "SCRIPTS", shipped + migrations.read_scripts(folder))
        monkeypatch.setattr(migrations, "LATEST", migrations.SCRIPTS[-1].version)

    return add


async def notices(open_store):
    store = await open_store()
    try:
        return await store.read(lambda tx: service.notices_after(tx, 0))
    finally:
        await store.close()


async def test_a_database_from_a_newer_release_is_refused(open_store):
    store = await open_store()
    await store.write(lambda tx: tx.insert("migrations", [migrations.LATEST + 1]))
    await store.close()
    with pytest.raises(CannotOpen, match=r"newer sshgame.*Upgrade"):
        await open_store()


async def test_migrations_run_in_order_and_once(open_store, add_migration):
    add_migration("a.sql", "UPDATE notices SET text = text || ', later';", RELEASE + 2)
    add_migration("b.sql", "INSERT INTO notices VALUES (7, 'sooner');")
    for _ in range(2):
        assert await notices(open_store) == {7: "sooner, later"}


@pytest.mark.parametrize("ending", ["", ";", ";;\n", " -- it's the end;", "; /* ; */"])
async def test_strings_and_comments_may_hold_anything(open_store, add_migration, ending):
    add_migration(
        "text.sql",
        """-- A comment; with a semicolon, a ? and an apostrophe's worth of %s.
        INSERT INTO notices VALUES (1, 'a; b -- c /* clustered */ ?'); /* and; here */
        INSERT INTO notices VALUES (5 % 3, '100% %s %(x)s it''s; {}')"""
        + ending,
    )
    assert await notices(open_store) == {
        1: "a; b -- c /* clustered */ ?",
        2: "100% %s %(x)s it's; {}",
    }


async def test_each_database_runs_its_own_file_after_the_shared_one(open_store, add_migration):
    add_migration("table.sql", "CREATE TABLE calls (number INTEGER);")
    add_migration(
        "echo.sqlite.sql",
        """CREATE TRIGGER echo AFTER INSERT ON calls BEGIN
            INSERT INTO notices VALUES (NEW.number, 'heard;');
            UPDATE notices SET text = text || CASE WHEN number > 0 THEN ' twice?' END;
        END;""",
    )
    add_migration(
        "echo.postgres.sql",
        """CREATE FUNCTION echo() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            INSERT INTO notices VALUES (NEW.number, 'heard;');
            UPDATE notices SET text = text || ' twice?' WHERE '{"a": 1}'::jsonb ? 'a';
            RETURN NEW;
        END $$;
        CREATE TRIGGER echo AFTER INSERT ON calls FOR EACH ROW EXECUTE FUNCTION echo();""",
    )
    add_migration("call.sql", "INSERT INTO calls VALUES (3);", RELEASE + 2)
    add_migration("idle.postgres.sql", "-- Nothing to do.", RELEASE + 3)
    assert await notices(open_store) == {3: "heard; twice?"}


@pytest.mark.parametrize("mistake", ["SELECT * FROM nowhere;", "SELECT 'unfinished;"])
async def test_a_migration_that_fails_undoes_all_that_ran_with_it(
    open_store, add_migration, mistake
):
    add_migration("first.sql", "INSERT INTO notices VALUES (1, 'one');")
    second = "CREATE TABLE calls (number INTEGER); UPDATE notices SET text = text || '!';"
    add_migration("second.sql", second + mistake, RELEASE + 2)
    with pytest.raises(CannotOpen):
        await open_store()
    add_migration("first.sql", "INSERT INTO notices VALUES (2, 'two');")
    add_migration("second.sql", second, RELEASE + 2)
    assert await notices(open_store) == {2: "two!"}


async def test_sqlite_stores_clustered_tables_in_their_keys_order(open_sqlite):
    store = await open_sqlite()
    query = "SELECT name FROM sqlite_master WHERE sql LIKE '%WITHOUT ROWID'"
    clustered = await store.read(lambda tx: tx.column(query))
    await store.close()
    assert {"seats", "actions", "chat", "rating_history", "records"} <= set(clustered)


def test_a_misnamed_file_is_not_passed_over(tmp_path):
    (tmp_path / "0002_names.postgresql.sql").touch()
    with pytest.raises(ValueError, match="0002_names"):
        migrations.read_scripts(tmp_path)


def test_no_number_is_missing():
    assert {script.version for script in migrations.SCRIPTS} == set(range(1, RELEASE + 1))
