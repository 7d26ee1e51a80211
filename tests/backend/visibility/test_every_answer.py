"""Players who are hidden in each way leave their name and words everywhere. No answer shows them.

The commands come from the front ends' registries, so a new one is covered as soon as it exists.
"""

import string
from itertools import product
from typing import get_origin

from msgspec import structs

from sshgame.api.client import REQUESTS
from sshgame.backend.competition.competitions import Competitions
from sshgame.backend.operator import Operator
from sshgame.backend.people.people import People
from sshgame.backend.puzzle.puzzles import Puzzles
from sshgame.backend.talk.talk import Talk
from sshgame.plain.registry import COMMANDS, SSH_COMMANDS
from tests.support.competitions import begin, lose, organise, playing
from tests.support.line_clients import Bot, Reader
from tests.support.puzzles import answer_to
from tests.support.rated import play_out
from tests.support.tui.client import Client
from tests.support.tui.screens import Screens

SEEN = "Zseen"
UNSEEN = ["Zblocked", "Zblocker", "Zbanned", "Zlockedout"]
EVERYONE = ["Zerased", "Zrenamed", "Zmuted", SEEN, *UNSEEN]
"""In this order, a list that is too short for all would have the unseen in it."""
KEY = "SHA256:" + "A" * 43


def words_of(name):
    return f"Q{name[1:]}"


SECRETS = [*UNSEEN, "Zerased", "Zrenamed", *map(words_of, [*UNSEEN, "Zerased", "Zmuted"])]
OWN_RECORDS = {"unblock": {"Zblocked"}, "data": set(UNSEEN)}
"""Ada may always read whom she blocks and follows."""


async def leave_traces(world, name, ada, bob, league):
    """Return the code of a league that they have organised."""
    player, words = await world.enter(name), words_of(name)
    slow = world.backend.match_config("flagship", clock="3d")
    await play_out(world, await world.pair(player, bob), bob)
    await begin(world, [player, bob], name=words, minutes=1)
    await world.play([*playing(player), *playing(bob)], 4)
    await lose(world, player)
    await world.wait(60)
    for handle in playing(player):
        await handle.resign()
    await player.use(Puzzles).open()
    await world.wait(60)
    await player.use(Puzzles).solve(answer_to(await player.use(Puzzles).open()))
    await player.use(Competitions).enter(league)
    called_off = await organise(player, name=words)
    await ada.use(Competitions).enter(called_off)
    await player.use(Competitions).cancel(called_off)
    await ada.use(People).follow(name)
    await player.lobby.challenge("ada", slow)
    await player.use(Talk).say(f"@ada {words}")
    return player, await organise(player, "league", name=words)


async def plant(world):
    """Return the codes of the competitions that are open."""
    limits = structs.replace(world.backend.settings.limits, wrong_codes_per_minute=10_000)
    world.backend.settings = structs.replace(world.backend.settings, limits=limits)
    ada, bob, operator = await world.enter("ada"), await world.enter("bob"), Operator(world.backend)
    codes, planted = [await organise(bob, "league")], {}
    for name in EVERYONE:
        planted[name], code = await leave_traces(world, name, ada, bob, codes[0])
        codes.append(code)
    for days, player in enumerate(planted.values(), 1):
        await world.pair(player, await world.enter(f"foe{days}"), "salvo")
        await player.lobby.seek(world.backend.match_config("flagship", clock=f"{days}d"))
    await ada.use(People).block("Zblocked")
    await planted["Zblocker"].use(People).block("ada")
    await operator.ban("Zbanned")
    sql = "UPDATE player_keys SET fingerprint = ? WHERE fingerprint = 'SHA256:Zlockedout'"
    await world.backend.write(lambda tx: tx.run(sql, KEY))
    await operator.ban(KEY)
    await operator.forget("Zerased")
    await operator.mute("Zmuted")
    await operator.rename("Zrenamed", "Polite")
    ada.end("Gone.")
    await world.settle()
    return codes


async def tidy_up(world, session):
    """Undo whatever a command did that would hide things from the next."""
    await world.settle()
    for handle in playing(session):
        await handle.resign()
    for player_id, name in (await session.use(People).blocked()).items():
        if name != "Zblocked":
            await session.use(People).unblock(player_id)
    session.end("Done.")


def check(answers, seen_in, heard_in):
    """The player who is not hidden shows that the traces were there to be found."""
    leaks = {
        command: found
        for command, text in answers.items()
        if (found := {each for each in SECRETS if each in text} - OWN_RECORDS.get(command, set()))
    }
    assert leaks == {}
    assert {command for command, text in answers.items() if SEEN in text} >= set(seen_in.split())
    heard = {command for command, text in answers.items() if words_of(SEEN) in text}
    assert heard >= set(heard_in.split())


def typed_after(usage, codes):
    return ["", "Z", "bob", "battleship", *(codes if "CODE" in usage else [])]


async def test_plain_mode(club):
    codes, answers = await plant(club.world), {}
    for command in dict.fromkeys(COMMANDS.values()):
        ada = await club.connect(Reader, "ada")
        answers["greeting"] = answers.get("greeting", "") + ada.greeting
        answers[command.name] = ""
        for typed in typed_after(command.usage, codes) if " " in command.usage else [""]:
            if not ada.task.done():
                answers[command.name] += await ada.type(f"{command.name} {typed}")
        if not ada.task.done():
            await tidy_up(club.world, ada.session)
    check(
        answers,
        seen_in="greeting who watch recent history leaderboard times standings talk",
        heard_in="greeting talk competitions standings profile",
    )


async def test_ssh_commands(club):
    codes, answers = await plant(club.world), {}
    # `wait` prints only what no other command has shown, so it comes first.
    for name in dict.fromkeys(["wait", *SSH_COMMANDS]):
        usage = SSH_COMMANDS[name].arguments
        tried = typed_after(usage, codes) if usage else [""]
        answers[name] = str([await club.command("ada", name, *typed.split()) for typed in tried])
    check(answers, seen_in="wait status who leaderboard standings", heard_in="wait data standings")


def messages_for(request, codes):
    known = {"name": ["Z", "bob"], "game": ["battleship"], "code": codes}
    by_type = {str: "Z", bool: False, int: 1, float: 1, list: []}
    choices = {}
    for field in structs.fields(request):
        if field.required:
            fallback = by_type.get(get_origin(field.type) or field.type, "Z")
            choices[field.encode_name] = known.get(field.name, [fallback])
        elif field.name in known:
            choices[field.encode_name] = [*known[field.name], None]
    return [dict(zip(choices, values, strict=True)) for values in product(*choices.values())]


async def test_the_json_protocol(club):
    codes, answers = await plant(club.world), {}
    for name, request in REQUESTS.items():
        ada = await club.connect(Bot, "ada")
        heard = [await ada.send(name, **keys) for keys in messages_for(request, codes)]
        answers |= {"greeting": str(ada.greeting), name: str(heard)}
        await tidy_up(club.world, ada.session)
    check(
        answers,
        seen_in="greeting who find leaderboard times standings talk notices",
        heard_in="talk notices competitions standings profile",
    )


async def test_the_full_screen(tmp_path):
    async with Screens(tmp_path) as screens:
        codes, answers = await plant(screens.world), {}
        pages = [(key, {}) for key in string.ascii_lowercase if key != "q"]
        for page, start in [
            *pages,
            *((code, {"competition": code}) for code in (codes[0], *codes[3:6])),
        ]:
            ada = await screens.connect("ada", Client((200, 50), "none"), **start)
            answers[page] = ""
            for key in [] if start else [page, "right", "tab", "right", "Z"]:
                await screens.settle()
                answers[page] += ada.text
                await ada.press(key)
            await screens.settle()
            answers[page] += ada.text
            await tidy_up(screens.world, ada.session)
            await ada.task
            screens.clients.remove(ada)
        check(answers, seen_in=f"m w b r t {codes[0]}", heard_in=f"t v {codes[4]}")
