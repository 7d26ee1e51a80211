"""Plain mode away from the board, and the text commands."""

import re

import pytest

from sshgame.ai import Pool
from sshgame.backend.history.export import parse_export
from sshgame.plain.registry import topics
from tests.support.backend import until
from tests.support.line_clients import Reader


async def readers(club, *names):
    return [await club.connect(Reader, name) for name in names]


async def test_help_lists_every_command(club):
    (reader,) = await readers(club, None)
    for topic in topics().values():
        said = await reader.type(f"help {topic.name}")
        assert all(command.usage in said for command in topic.commands)
    assert await reader.type("bord") == "'bord' is not a command. Did you mean board?"
    assert await reader.type("join") == "Write it as join CODE: enter a friend's room"
    assert "Submarine" in await reader.type("rules FLAGSHIP")
    assert "not in a match" in await reader.type("b7")


async def test_enter_takes_whatever_someone_is_waiting_for(club):
    (ada,) = await readers(club, "Ada")
    assert "Salvo (fleet five), 3+2." in await ada.type("play 3 + 2, Fleet=Five SALVO")
    (grace,) = await readers(club, "Grace")
    assert "1: Ada wants Salvo (fleet five), 3+2." in grace.greeting
    assert "You play Ada, rated 1500 provisionally." in await grace.type("")
    assert "You play Grace" in ada.heard()


async def test_other_seeks_are_one_number_away(club):
    ada, again, grace = await readers(club, "Ada", "Ada", "Grace")
    await ada.type("flagship")
    assert "guest@" in await again.type("flagship")
    assert await again.type("cancel") == "Cancelled."
    assert "1: Ada wants Flagship" in await grace.type("play salvo")
    assert await grace.type("2") == "The last list has no number 2."
    assert "You play Ada" in await grace.type("1")


async def test_rooms_and_watching(club):
    ada, grace, eve = await readers(club, "Ada", "Grace", "Eve")
    code = re.search(r"ssh .*games.example join (\S+)", await ada.type("host"))[1]
    assert "You play Ada" in await grace.type(f"join {code.lower()}")
    assert await eve.type("watch") == "No public match is on."
    assert "private" in await eve.type(f"watch {ada.handle.id}")
    assert "You are watching" in (await club.connect(Reader, watch=code)).greeting
    late = await club.connect(Reader, join=code)
    assert re.search("already used.*Press Enter", late.greeting)


async def test_a_spectator_hears_the_moves_and_speaks_only_to_watchers(club):
    first, _ = await club.pair(Reader)
    (eve,) = await readers(club, "Eve")
    await eve.type("watch", "1")
    await first.type("say hello", "a1")
    await until(lambda: b"fires" in eve.output)
    assert eve.heard() == f"{first.session.player.name} fires at A1: hit."
    assert await eve.type("say boo") == "Eve among the watchers: boo"
    await eve.type("lobby")
    assert not eve.session.watching


async def test_challenges(club):
    ada, grace = await readers(club, "Ada", "Grace")
    await grace.type("name Grace H")
    assert "Waiting for Grace H to accept: Salvo" in await ada.type("challenge grace h salvo")
    assert grace.heard() == "Ada challenges you to Salvo, 10+20. Type accept or decline."
    assert await club.command("Grace", "status") == (0, "Ada challenges you to Salvo, 10+20.\n", "")
    assert await grace.type("decline") == "Declined."
    assert ada.heard() == "Grace H declined your challenge: Salvo, 10+20."
    await ada.type("challenge graceh")
    assert "You play Ada" in await grace.type("accept")
    assert "not taken up" not in ada.heard()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("red five 3d", "Red to accept: Battleship (fleet five), 3 days a move."),
        ("red touching no rated", "Red to accept: Battleship (touching no), 5+3, rated."),
        ("red sea", "Red Sea to accept: Battleship, 5+3."),
        ("red sea sea", "Red Sea to accept: Battleship (Sea battle), 5+3."),
        ("red battleship sea", "Red to accept: Battleship (Sea battle), 5+3."),
        ("top rated salvo", "Top Rated to accept: Salvo, 10+20."),
    ],
)
async def test_a_challenges_terms_may_follow_the_name_and_be_part_of_one(club, typed, meant):
    ada, _, sea, top = await readers(club, "Ada", "Red", "Grace", "Eve")
    await sea.type("name Red Sea")
    await top.type("name Top Rated")
    assert await ada.type(f"challenge {typed}") == f"Waiting for {meant}"


async def test_slow_games_and_status(club):
    assert await club.command("Ada", "status") == (0, "", "")
    first, second = await club.pair(Reader, clock="3d")
    match, names = first.handle.id, [r.session.player.name for r in (first, second)]
    line = f"Your move: Battleship, 3 days a move, against {names[1]}. Match {match}\n"
    assert await club.command(names[0], "status") == (0, line, "")
    assert await club.command(names[1], "status") == (0, "", "")
    assert "1: Their move" in await second.type("leave")
    assert "You fire at A1" in await first.type("a1")
    assert f"Your move: Battleship, 3 days a move, against {names[0]}. Type" in second.heard()
    (again,) = await readers(club, names[1])
    assert "1: Your move" in again.greeting
    assert "fires at A1" in await again.type("1")
    await second.type("resume")
    assert "Another connection of yours has taken this match." in again.heard()


async def test_a_slow_game_does_not_interrupt_a_live_one(club):
    ada, grace = await readers(club, "Ada", "Grace")
    await ada.type("play 3d", "computer")
    await grace.type("play 3d")
    assert ada.heard().startswith("A slow game against Grace has begun. Type matches when")
    assert "Both fleets" in await ada.type("ready")


async def test_a_guest_comes_back_with_the_resume_code(club):
    guest, again = await readers(club, None, None)
    line = re.search(r"resume \S+", await guest.type("computer salvo"))[0]
    assert "You are a guest" in await guest.type("name Ada")
    await guest.hang_up()
    assert "not known" in await again.type("resume AAAA-AAAA-AAAA")
    assert re.search(f"{guest.session.player.name} again.*Salvo", await again.type(line.lower()))


async def test_keys_are_linked_and_removed_and_the_account_deleted(club):
    ada, laptop = await readers(club, "Ada", "Laptop")
    line = re.search(r"link \S+$", await ada.type("link"))[0]
    assert await laptop.type(line, "yes") == "Both keys now open Ada."
    number = re.search(r"(\d): [^:]*SHA256:Laptop", await ada.type("keys"))[1]
    assert await ada.type(f"unlink {number}", "yes") == "The key is removed."
    await laptop.task
    assert "delete account" in await ada.type("delete")
    assert await ada.type("delete account", "") == "Nothing was done."
    await ada.type("delete account", "yes")
    assert ada.task.done()
    assert ada.session.end_reason == "Your account is deleted."


async def test_settings_and_quit(club):
    (ada,) = await readers(club, "Ada")
    assert await ada.type("set bell loud") == "Set bell to on or off."
    said = await ada.type("set bell off", "set colors 16", "settings")
    assert re.search("bots: off.*bell: off.*colours: 16", said)
    await ada.type("quit")
    assert (ada.task.done(), ada.session.end_reason) == (True, "Goodbye.")


@pytest.fixture
async def pool():
    pool = Pool(1)
    yield pool
    await pool.close()


async def test_history_replay_review_and_export(open_club, pool):
    club = await open_club(pool=pool)
    first, second = await club.pair(Reader)
    match, name = first.handle.id, first.session.player.name
    await first.type("a1")
    await second.type("j10", "resign", "yes")
    assert "Against players: won 1, drew 0, lost 0." in await first.type("profile")
    assert re.match("1: Battleship.* You won: ", await first.type("lobby", "history"))
    assert re.match(f"1: Battleship.* {name} won: ", await second.type(f"history {name}"))
    assert "It has 2 turns." in await first.type("1")
    assert "Likeliest for your next shot: " in await first.type("heat")
    assert await first.type("") == "Turn 1. You fire at A1: hit."
    assert "Their row 1: battleship hit at A1; battleship at B1" in await first.type("row 1")
    assert "The end. You won" in await first.type("turn 99")
    assert await first.type("back", "back") == "The start, after setting up."
    assert (await first.type("review")).startswith("The match was too short to earn a grade.")
    assert (await first.type("more")).startswith("Shot 1: A1 had a chance")
    first.listener.received(b"export\n")
    await club.settle()
    status, exported, _ = await club.command("Eve", "export", match.upper())
    assert (status, exported.encode()) == (0, first.fresh())
    assert parse_export(exported.encode()).moves[-2:] == ((0, "fire A1"), (1, "fire J10"))


async def test_history_comes_in_pages(club):
    (ada,) = await readers(club, "Ada")
    for _ in range(12):
        await ada.type("computer", "resign", "yes")
        club.world.clock.elapsed += 1
    assert (await ada.type("history")).count("you resigned") == 10
    assert (await ada.type("more")).count("you resigned") == 2
    assert await ada.type("more") == "There is no more."


async def test_the_leaderboard(club):
    pair = await club.pair(Reader, "salvo")
    for reader in pair:
        await reader.type("a1 a2 a3 a4 a5 a6 a7")
    await pair[1].type("resign", "yes")
    await club.world.backend.write(lambda tx: tx.run("UPDATE ratings SET deviation = 50"))
    status, text, _ = await club.command(None, "leaderboard", "SALVO")
    names = [reader.session.player.name for reader in pair]
    assert status == 0
    assert re.fullmatch(
        rf"Salvo leaderboard:\n1\. {names[0]}, \d+, 1 match\n2\. {names[1]}, \d+, 1 match\n", text
    )
    assert (await pair[0].type("leaderboard")).startswith("Battleship: no rated match yet. Salvo")


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        ("export nothing", 1, "no match with that id"),
        ("export", 2, "export ID"),
        ("leaderboard \x1b[2J", 2, r"no game '\x1b[2J'"),
    ],
)
async def test_a_command_that_fails_says_why_on_standard_error(club, words, status, cause):
    result = await club.command("Ada", *words.split())
    assert result[:2] == (status, "")
    assert cause in result[2]


async def test_what_needs_a_player_is_told_before_the_lobbys_old_news(club):
    ada, bob = await readers(club, "Ada", "Bob")
    await ada.type("talk good morning", "challenge Bob battleship 3d")
    await bob.type("quit")
    said = (await club.connect(Reader, "Bob")).greeting
    assert said.index("Ada challenges you") < said.index("Also here") < said.index("good morning")


async def test_a_line_that_crosses_the_farewell_gets_no_answer_but_that(club):
    (ada,) = await readers(club, "Ada")
    dismiss = "UPDATE sessions SET farewell = 'Time to go.'"
    await club.world.backend.write(lambda tx: tx.run(dismiss))
    assert await ada.type("set bell off") == ""
    assert ada.session.end_reason == "Time to go."
