import pytest

from sshgame.backend.history.history import PAGE_SIZE
from sshgame.tui.screens.you import replays
from tests.support.tui.client import SIZES, Client
from tests.support.tui.history import finish_match, rivals
from tests.support.tui.pilot import piloted
from tests.support.tui.snapshots import assert_snapshot

LONG_NAMES = ("Wilhelmina Moore", "Maximilian Wendt")


async def settle_ratings(world):
    await world.backend.write(lambda tx: tx.run("UPDATE ratings SET deviation = 60"))


async def win_in_turn(world, players, count):
    """So their ratings stay near enough for a quick match. Returns the matches' ids."""
    return [await finish_match(world, players[n % 2], players[1 - n % 2]) for n in range(count)]


def row_under_cursor(client):
    """Without colour, the cursor is in reverse video."""
    for line, cells in zip(client.lines, client.cells, strict=True):
        if "Battleship" in line and cells[line.index("Battleship")].reverse:
            return line
    return None


def id_shown(client):
    return client.text.split(" Id ")[1].split()[0]


@pytest.mark.parametrize("size", SIZES[:2], ids=str)
async def test_the_look(screens, size):
    await rivals(screens.world, 16)
    await settle_ratings(screens.world)
    ada = await screens.connect("Ada", Client(size, "256"))
    for key, name in (("b", "leaderboard"), ("enter", "profile"), ("r", "history")):
        await screens.press(ada, key)
        assert_snapshot(ada, __file__, name, [r"(?<=Id )\w+"])


async def test_history_reads_on_and_a_profile_counts_it(screens):
    await rivals(screens.world, PAGE_SIZE + 1)
    ada = await screens.connect("Ada", Client((140, 50)))
    await screens.press(ada, "r")
    assert ada.text.count("Battleship") == PAGE_SIZE
    await screens.press(ada, "end", "enter")
    assert ada.text.count("Battleship") == PAGE_SIZE + 1
    assert "Older" not in ada.text
    await screens.press(ada, "escape", "b", "f", "grace", "enter")
    await ada.sees("7 won  0 drawn  14 lost")
    await screens.press(ada, "r")
    await ada.sees("Lost  Ada")
    await screens.press(ada, "left", "c", "enter")
    await ada.sees("Waiting for Grace to answer")


async def test_the_newest_rows_make_way_for_older_ones_and_can_be_had_back(screens, monkeypatch):
    monkeypatch.setattr(replays, "MOST_ROWS", PAGE_SIZE + 1)
    players = await rivals(screens.world)
    ids = await win_in_turn(screens.world, players, PAGE_SIZE + 2)
    ada = await screens.connect("Ada", Client((140, 50)))
    await screens.press(ada, "r", "end", "enter")
    assert ada.text.count("Battleship") == 3
    assert id_shown(ada) == ids[1]
    await screens.press(ada, "home")
    assert "Newest" in ada.text
    await screens.press(ada, "enter")
    assert id_shown(ada) == ids[-1]
    assert "Newest" not in ada.text


async def test_resizing_keeps_the_row_and_gives_up_columns_before_names(screens):
    players = [await screens.world.enter(name) for name in LONG_NAMES]
    ids = await win_in_turn(screens.world, players, PAGE_SIZE)
    client = await screens.connect(LONG_NAMES[0], Client((40, 50), "none"))
    await screens.press(client, "r", "end", "up")
    for size in SIZES:
        await client.resize(*size)
        assert id_shown(client) == ids[0]
        await client.until(lambda: row_under_cursor(client))
        row = row_under_cursor(client)
        assert "Won" in row
        assert LONG_NAMES[1] in row
        assert "Battleship" in row
        assert ("Date" in client.text) == (size[0] > 40)
    await client.resize(80, 24)
    await screens.press(client, "w")
    assert all(name in client.lines[client.find(" v ")[1]] for name in LONG_NAMES)


async def test_tabs_and_rows_can_be_clicked(screens):
    await rivals(screens.world, 2)
    drake = await screens.connect("Drake")
    await screens.press(drake, "r")
    assert "review" not in drake.lines[-1]
    await drake.click(*drake.find("Everyone's"))
    first = id_shown(drake)
    x, y = drake.find(" v ")
    await drake.click(x, y + 1)
    assert id_shown(drake) != first
    await drake.click(x, y + 1)
    await drake.sees("Where ships could be")


@pytest.mark.parametrize("typed", ["[bold", "[/", "[@click=app.quit]x[/]"])
@pytest.mark.parametrize(
    ("keys", "told"), [("bf", "No account has that name"), ("ri", "no match with that id")]
)
async def test_a_wrong_name_or_id_is_explained_and_kept(screens, keys, told, typed):
    ada = await screens.connect("Ada")
    await screens.press(ada, *keys, typed, "enter")
    await ada.sees(told)
    assert typed in ada.text


async def test_the_leaderboard_opens_on_the_chosen_game_and_leads_to_profiles(screens):
    ada, grace = await rivals(screens.world)
    await finish_match(screens.world, grace, ada, "salvo")
    await settle_ratings(screens.world)
    async with piloted(ada) as pilot:
        client = pilot.app.channel

        async def press(*keys):
            for key in keys:
                await pilot.press(key)
                await client.settle()

        await press("right", "b")
        assert client.find("Grace")[1] + 1 == client.find("Ada (you)")[1]
        await press("g", "enter")
        assert "Nobody is ranked yet" in client.text
        await press("g", "g", "enter")
        assert pilot.app.screen.title == "Grace"
        assert "challenge" in client.lines[-1]
        await press("escape", "down", "enter")
        assert pilot.app.screen.title == "Ada"
        assert "challenge" not in client.lines[-1]


@pytest.mark.parametrize(
    ("key", "sentence"),
    [("r", "Open a match by its id"), ("b", "Find a player by name"), ("p", "Change tab")],
)
async def test_every_page_has_help_for_a_guest_with_no_matches(screens, key, sentence):
    guest = await screens.connect(None, Client((120, 36)))
    await screens.press(guest, key, "end", "v", "?")
    assert sentence in guest.text


async def test_a_profile_has_the_score_and_leads_to_a_rated_challenge(screens):
    _, grace = await rivals(screens.world, 3)
    ada = await screens.connect("Ada")
    await screens.press(ada, "b", "b")
    await ada.sees("Admiral (computer)")
    await screens.press(ada, "enter", "f", "grace", "enter")
    await ada.sees("Your score 2 won  0 drawn  1 lost")
    await screens.press(ada, "c", "end", "right", "enter")
    await ada.sees("Battleship, 5+3, rated")
    assert grace.challenges[0].rated
