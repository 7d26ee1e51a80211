from sshgame.games.puzzle.puzzle import ends
from tests.support.line_clients import Reader
from tests.support.puzzles import LENGTHS, WRONG_FLEET, made_puzzle

MONDAY = "2027-01-11"


async def test_a_reader_solves_it_over_two_connections(club):
    answer = dict(zip(LENGTHS, made_puzzle(5).answer, strict=True))
    ada = await club.connect(Reader, "ada")
    assert "No puzzle is open" in await ada.type("hint")
    said = await ada.type("Daily")
    assert "Friday 2027-01-15: hard" in said and "Round 6: " in said
    assert "Put the battleship, cruiser, submarine and destroyer first" in await ada.type("ready")
    assert "A minute is added" in await ada.type(WRONG_FLEET)
    assert not any(ends(place).encode() in ada.output for place in answer.values())
    assert made_puzzle(5).hints[0].text in await ada.type("hint")

    bow, stern = answer["cruiser"][0], answer["cruiser"][-1]
    assert f"{bow} to {stern}" in await ada.type("ship cru")
    assert f"placed at {bow} to {stern}" in await ada.type(f"put  CRUISER {stern} to {bow}")
    way = "across" if bow.row == stern.row else "down"
    assert f"Your cruiser is on {bow}" in await ada.type(f"put destroyer {bow} {way}")
    assert "is 3 long" in await ada.type("put sub J10 down")
    assert f"your cruiser on {bow}" in await ada.type(str(bow))
    await ada.hang_up()

    ada = await club.connect(Reader, "ada")
    assert f"Cruiser: placed at {bow} to {stern}" in await ada.type("daily")
    said = await ada.type(*(f"put {ship} {ends(at)}" for ship, at in answer.items()), "ready")
    assert "Solved in 2 minutes (1 hint, 1 wrong). That is number 1 of the day." in said
    assert "sshgame daily 2027-01-15 (hard): 2:00, 1 hint, 1 wrong" in said
    assert "This puzzle is solved" in await ada.type("clear")
    assert "Number 1: ada, 2 minutes" in await ada.type("times")
    assert "Your streak is 1 day" in await ada.type("puzzles")


async def test_a_match_takes_its_words_back(club):
    ada = await club.connect(Reader, "ada")
    said = await ada.type(f"daily {MONDAY}")
    assert "has to be made first" in said and "very easy" in said
    assert "has to be made" not in await ada.type(f"daily {MONDAY}")
    assert "places fit" in await ada.type("") and not ada.session.seeks
    await ada.type("computer cadet", "place random")
    assert ada.handle.view.game.turn == 1
    assert "No puzzle is open" in await ada.type("hint")
    assert "Round 1: " in await ada.type("daily", "log")


async def test_the_ssh_command_prints_the_puzzle_and_starts_the_time(club):
    status, printed, _ = await club.command("ada", "daily")
    grid = [line[3:].split() for line in printed.splitlines() if line[:2].strip().isdigit()]
    grid = [row for row in grid if len(row) == 10]
    for report in made_puzzle(5).rounds:
        assert {grid[shot.row][shot.column] for shot in report.shots} == {str(report.round)}
    await club.world.wait(90)
    assert status == 0
    assert "1 minute 30 seconds so far" in (await club.command("ada", "daily"))[1]
    assert "Monday" in (await club.command("ada", "daily", MONDAY))[1]
    assert (await club.command("ada", "daily", "soon"))[0] == 2
    assert (await club.command("ada", "daily", "2030-01-01"))[0] == 1
