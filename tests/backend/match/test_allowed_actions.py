"""What `allowed_actions` lists is what the backend accepts."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from sshgame.backend.accounts.queries import players
from sshgame.backend.core.codes import CodeKind, identify_code
from sshgame.backend.core.errors import Refusal
from sshgame.backend.match import chat
from sshgame.backend.match.allowed import SeatAction
from sshgame.backend.moderation.reports import Reports
from sshgame.backend.people.people import People
from sshgame.config import Limits
from sshgame.games import GAMES
from tests.support.refusals import refused

ENDS_THE_MATCH = {SeatAction.RESIGN, SeatAction.ABORT, SeatAction.ACCEPT_DRAW, SeatAction.CLAIM}


class Trial:
    """Two players and a spectator try actions at random, whether they are listed or not."""

    def __init__(self, world, seed):
        self.world = world
        self.random = Random(seed)
        self.last_moves = {}
        self.seen = Counter()

    async def play_a_match(self, number):
        world, random = self.world, self.random
        limits = Limits(chat_lines_per_minute=10_000)
        world.backend.settings = replace(world.settings, chat=number % 5 > 0, limits=limits)
        ada, bob = await world.enter(f"ada{number}"), await world.enter(f"bob{number}")
        game, clock = random.choice(list(GAMES)), random.choice(["none", "none", "3d"])
        if number % 4 == 1:
            await world.backend.write(lambda tx: players.update(tx, ada.player.id, silenced=1))
        if number % 6 == 2:
            config = world.backend.match_config(game, clock=clock)
            handle = await ada.lobby.play_computer(config, "cadet")
            handles = {ada: handle, bob: await bob.lobby.watch(handle.id)}
        else:
            match_id = (await world.pair(ada, bob, game, clock=clock))[0].id
            handles = {session: session.handles[match_id] for session in (ada, bob)}
        for _ in range(60):
            await world.settle()
            session = random.choice([ada, bob])
            if not handles[session].closed or random.random() < 0.2:
                await self.try_an_action(session, handles[session])
            elif random.random() < 0.5:
                await world.wait(world.settings.grace_seconds)
            elif handles[session].seat is not None:
                handles[session] = await session.lobby.resume(handles[session].id)
        ada.end("Done.")
        bob.end("Done.")

    async def try_an_action(self, session, handle):
        listed = handle.allowed_actions()
        action = self.random.choice([*SeatAction, SeatAction.MOVE, SeatAction.CLAIM])
        hasty = action in listed and action in (SeatAction.RESIGN, SeatAction.ABORT)
        if hasty and self.random.random() < 0.7:
            return
        pointless = await self.is_pointless(action, session, handle)
        try:
            await self.perform(action, session, handle)
        except Refusal:
            assert action not in listed
        else:
            assert (action in listed) != pointless, action
            if action in ENDS_THE_MATCH:
                assert handle.view.game.outcome
        self.seen[action, action in listed] += 1

    async def perform(self, action, session, handle):
        view = handle.view
        if action is SeatAction.CHAT:
            await handle.say("Ahoy")
        elif action is SeatAction.REPORT:
            number = await session.use(Reports).report_opponent(handle.id, "Rude")
            # Only the store knows of a repeat, so leave none for it to find.
            await self.world.backend.write(
                lambda tx: tx.run("DELETE FROM reports WHERE number = ?", number)
            )
        elif action is not SeatAction.MOVE:
            await handle.perform(action)
        elif view.your_move:
            await handle.move(str(view.config.game.random_move(view.game, self.random)))
        else:
            await handle.move("place random")

    async def is_pointless(self, action, session, handle):
        view = handle.view
        if action in (SeatAction.LEAVE, SeatAction.REPORT) or view.seat is None:
            return handle.closed
        blocked = view.opponent.player_id in await session.use(People).blocked()
        silent = view.against_computer or not session.settings.chat
        return {
            SeatAction.OFFER_DRAW: view.against_computer or view.draw_offer is not None,
            SeatAction.REMATCH: view.wants_rematch[view.seat] or blocked,
            SeatAction.CHAT: view.against_computer,
            SeatAction.MUTE: silent or view.muted,
            SeatAction.UNMUTE: silent or not view.muted,
            SeatAction.BLOCK: blocked,
        }.get(action, False)


# Nothing here depends on the database, and PostgreSQL would take ten times as long.
@pytest.mark.parametrize("open_store", ["sqlite"], indirect=True)
async def test_an_action_is_listed_exactly_when_it_is_accepted_and_has_an_effect(
    world, monkeypatch
):
    monkeypatch.setattr(chat, "MAX_LINES_PER_SEAT", 1)
    trial = Trial(world, seed=1)
    for number in range(30):
        await trial.play_a_match(number)
    assert set(trial.seen) == {
        (action, listed) for action in SeatAction for listed in (True, False)
    }


async def test_only_what_is_hard_to_undo_carries_a_warning(world, ada, bob):
    handle = (await world.pair(ada, bob))[0]
    warned = {action for action, warning in handle.allowed_actions().items() if warning}
    assert warned == {SeatAction.RESIGN, SeatAction.ABORT, SeatAction.BLOCK, SeatAction.LEAVE}
    await handle.resign()
    assert handle.allowed_actions()[SeatAction.LEAVE] is None


async def test_a_block_hides_the_rematch_from_the_blocked_only_when_it_would_be_refused(
    world, handles
):
    blocker, blocked = handles
    await blocker.resign()
    await blocker.block()
    await world.settle()
    assert SeatAction.REMATCH not in blocker.allowed_actions()
    assert SeatAction.REMATCH in blocked.allowed_actions()
    await blocker.rematch()
    assert SeatAction.REMATCH not in blocked.allowed_actions()
    with refused("forbidden", "no rematch"):
        await blocked.rematch()


async def test_a_claim_wins_only_once_both_have_moved(world, ada, bob):
    handles = await world.pair(ada, bob)
    await world.play(handles, 3)
    assert not handles[0].view.claim_wins
    await world.play(handles, 1)
    assert handles[0].view.claim_wins


async def test_a_new_match_takes_the_screen_unless_it_can_wait_or_someone_is_waiting(
    world, ada, bob
):
    config = world.backend.match_config("battleship")
    computer = (await ada.lobby.play_computer(config, "cadet")).view
    slow = (await world.pair(ada, bob, clock="3d"))[0].view
    handle = (await world.pair(ada, bob))[0]
    live = handle.view
    assert live.takes_over_from(computer) and live.takes_over_from(slow)
    assert not slow.takes_over_from(computer) and not computer.takes_over_from(live)
    assert slow.takes_over_from(None) and slow.takes_over_from(computer, requested=True)
    await handle.resign()
    assert slow.takes_over_from(handle.view)


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        (" abc-234\r\n", (CodeKind.ROOM, "ABC234")),
        ("ssh -t -p 2222 play@games.example JOIN abc-234", (CodeKind.ROOM, "ABC234")),
        ("ABC 234 XYZ", (CodeKind.LINK, "ABC234XYZ")),
        ("ssh -t play@host plain resume ABCD-2345-WXYZ", (CodeKind.RESUME, "ABCD2345WXYZ")),
        ("ABCDE23456", (CodeKind.MATCH_ID, "abcde23456")),
        ("3", None),
        ("", None),
    ],
)
def test_a_typed_code_is_known_by_its_length(typed, code):
    assert identify_code(typed) == code
