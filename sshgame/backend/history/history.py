"""What a session can look up about finished matches and their players."""

import math
from collections.abc import AsyncIterator
from dataclasses import replace
from functools import partial

from sshgame.ai import Review, ThinkingFailed
from sshgame.backend.accounts.names import name_key
from sshgame.backend.accounts.queries import players
from sshgame.backend.accounts.queries.players import PlayerRow
from sshgame.backend.core.codes import MATCH_ID_LENGTH, ROOM_CODE_LENGTH, normalize_code
from sshgame.backend.core.errors import Refusal, RefusalCode, rules_errors_as_refusals
from sshgame.backend.core.records import Record
from sshgame.backend.core.wrong_codes import code_attempt
from sshgame.backend.history.leaderboard import LeaderboardRow, read_leaderboard
from sshgame.backend.history.profile import Profile, read_profile
from sshgame.backend.history.replay import Checkpoints, Replay
from sshgame.backend.match.model.config import stored_config
from sshgame.backend.match.model.state import moves_to_show
from sshgame.backend.match.model.summary import (
    MatchSummary,
    player_in_seat,
    seconds_played,
    stored_outcome,
)
from sshgame.backend.match.player_data import own_match_record
from sshgame.backend.match.queries import match_lists, matches
from sshgame.backend.match.registry import load_match
from sshgame.backend.match.seating import Seated
from sshgame.games import find_game
from sshgame.store import Transaction

PAGE_SIZE = 20


class History:
    """Every method raises Refusal if the store is unavailable, or too much is asked at once."""

    def __init__(self, caller: Seated) -> None:
        self._context = caller.context
        self._caller = caller
        self._work = caller.work
        self._seating = caller.seating

    async def data_of_matches(self) -> AsyncIterator[Record]:
        """Yield this player's side of each of their matches. Each is a look-up of its own."""
        for match_id in await self.match_ids():
            if record := await self.data_of_match(match_id):
                yield record

    async def match_ids(self) -> list[str]:
        """Return the id of every stored match in which this player has a seat."""
        player_id = self._caller.player.id
        return await self._caller.work.look_up(lambda tx: matches.ids_of(tx, player_id))

    async def data_of_match(self, match_id: str) -> Record | None:
        """Return this player's side of a match, or None if they have no seat in it."""
        read = partial(own_match_record, player_id=self._caller.player.id, match_id=match_id)
        return await self._caller.work.look_up(read)

    async def finished_matches(
        self, who: str | int | None = None, *, before: float = math.inf, limit: int = PAGE_SIZE
    ) -> list[MatchSummary]:
        """Return one's own finished matches, or another player's public ones, the latest first.

        For the next page, `before` is the last one's `ended_at`. Refused for an unknown name.
        """

        def read(tx: Transaction) -> list[MatchSummary]:
            player = self._player(tx, who)
            if player.id == self._caller.player.id:
                rows = match_lists.finished_of(tx, player.id, before, limit)
            else:
                viewer = self._caller.viewer
                rows = match_lists.public_finished_of(tx, viewer, player.id, before, limit)
            return [MatchSummary.of(row, player.id) for row in rows]

        return await self._work.look_up(read)

    async def recent(
        self, *, before: float = math.inf, limit: int = PAGE_SIZE, bots: bool = False
    ) -> list[MatchSummary]:
        """Return finished public matches, the latest first: those with a person, or the bots'."""
        rows = await self._work.look_up(
            lambda tx: match_lists.public_finished(
                tx, self._caller.viewer, before, limit, bots_only=bots
            )
        )
        return [MatchSummary.of(row, self._caller.player.id) for row in rows]

    async def replay(self, match_id: str) -> Replay:
        """Return a finished match of one's own, or a public one. Refused while it is in play.

        Anyone's private match opens if its room's code follows its id.
        """
        typed = normalize_code(match_id)
        if len(typed) == MATCH_ID_LENGTH + ROOM_CODE_LENGTH:
            match_id, code = typed[:MATCH_ID_LENGTH], typed[MATCH_ID_LENGTH:]
            with code_attempt(self._context, self._caller.visitor.address):
                return await self._work.look_up(lambda tx: self._read_replay(tx, match_id, code))
        return await self._work.look_up(lambda tx: self._read_replay(tx, match_id))

    def _read_replay(self, tx: Transaction, match_id: str, code: str = "") -> Replay:
        stored = load_match(tx, match_id)
        header = stored.header
        own = any(seat.player_id == self._caller.player.id for seat in stored.seats)
        if code and code != header.code:
            raise Refusal(RefusalCode.NOT_FOUND, "There is no match with that id and code.")
        if header.code and not (code or own or header.id in self._seating.watching):
            raise Refusal(RefusalCode.FORBIDDEN, "That match is private.")
        outcome = stored_outcome(header)
        if outcome is None:
            raise Refusal(
                RefusalCode.FORBIDDEN, "That match is still in play. Ask again when it is over."
            )
        return Replay(
            id=header.id,
            config=stored_config(header.game, header.options, header.clock),
            rules_version=header.rules_version,
            players=tuple(map(player_in_seat, stored.seats)),
            began_at=header.began_at,
            rated=bool(header.rated),
            moves=moves_to_show(stored.actions, outcome),
            outcome=outcome,
            seconds_played=seconds_played(header),
            room_code=header.code,
        )

    async def play_through(self, replay: Replay) -> Replay:
        """Return the replay with its `positions` worked out, between other players' keys."""
        if replay.checkpoints:
            return replay
        async with self._work.slow_job():
            checkpoints = Checkpoints(replay.config, replay.moves)
            self._work.keep_open(checkpoints, len(replay.moves))
            await self._work.compute(checkpoints.play_through())
        return replace(replay, checkpoints=checkpoints)

    async def review(self, replay: Replay, seat: int) -> Review:
        """Return the computer's opinion of one side's play, in a second or two. May be refused."""
        config = replay.config
        try:
            async with self._work.review():
                return await self._context.pool.review(
                    config.game.name, config.options, replay.moves, seat, self._work.owner
                )
        except ThinkingFailed as error:
            raise Refusal(RefusalCode.LIMIT, "The review could not be made just now.") from error

    async def profile(self, who: str | int | None = None) -> Profile:
        """Return one's own profile, or another player's. Refused for an unknown name."""
        wall = self._context.system_clock.wall
        return await self._work.look_up(
            lambda tx: read_profile(tx, self._player(tx, who), self._caller.player.id, wall(tx))
        )

    async def leaderboard(
        self, game: str, limit: int = PAGE_SIZE, *, bots: bool = False
    ) -> list[LeaderboardRow]:
        """Return the highest ratings of people, or of bots. Refused for an unknown game."""
        with rules_errors_as_refusals():
            name = find_game(game).name
        wall = self._context.system_clock.wall
        rows = await self._work.look_up(
            lambda tx: read_leaderboard(tx, name, limit, wall(tx), bots=bots)
        )
        # A block leaves a gap, so that the places are the same for everyone.
        return [row for row in rows if self._caller.viewer.sees(row.player.player_id)]

    def _player(self, tx: Transaction, who: str | int | None) -> PlayerRow:
        """`who` is a name or an id, or None for the caller."""
        if isinstance(who, str):
            player = players.by_name_key(tx, name_key(who))
        else:
            player = players.by_id(tx, who or self._caller.player.id)
        if player is None:
            raise Refusal(RefusalCode.NOT_FOUND, "No account has that name.")
        return player
