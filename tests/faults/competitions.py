"""The fault test with arenas and leagues: half the players in each, one after another."""

from collections import Counter, defaultdict
from itertools import combinations
from random import Random

from tests.faults.audit import audit_matches
from tests.faults.fault_run import FaultRun
from tests.faults.player import OWN, ScriptedPlayer
from tests.support.openssh import fingerprint, make_key

FORMATS = {"arena": "battleship", "league": "salvo"}
LATE_COMMIT_SECONDS = 5
"""A match that ends this near its arena's end may be stored after the table has closed."""


class Entrant(ScriptedPlayer):
    resign_chance = 0.15

    def __init__(self, run, key, format, turn, random):
        super().__init__(run, key, FORMATS[format], random)
        self._format, self._turn = format, turn
        own = OWN.format(fingerprint(key))
        self._status_query = (
            f"SELECT (SELECT COUNT(*) FROM competitions WHERE format = '{format}'), code, state,"
            f" (SELECT COUNT(*) FROM entrants WHERE code = c.code AND {own}),"
            " (SELECT COUNT(*) FROM entrants WHERE code = c.code),"
            f" (SELECT MAX(match_id) FROM seats WHERE {own} AND ended_at IS NULL"
            f"  AND COALESCE(session_id, 0) <> (SELECT id FROM sessions WHERE {own}"
            "   ORDER BY began_at DESC LIMIT 1))"
            f" FROM service LEFT JOIN competitions c ON format = '{format}' AND ended_at IS NULL"
        )

    async def _play(self):
        self._entered, self._organised = set(), None
        await super()._play()

    def _refused(self, error):
        self._entered, self._organised = set(), None
        super()._refused(error)

    async def _find_a_match(self):
        """It resumes only a seat that this connection lacks. Any other must come unasked."""
        size, send = self._run.entrants, self.line.send
        for made, code, state, entered, entrants, elsewhere in await self._run.try_query(
            self._status_query
        ):
            if elsewhere and elsewhere not in self._floor:
                self._floor[elsewhere] = self._observed.furthest[elsewhere]
                send({"type": "resume", "match": elsewhere})
            if code is None:
                if (
                    made % size == self._turn
                    and made != self._organised
                    and not self._run.finishing
                ):
                    self._organised = made
                    terms = {"game": self._game, "clock": "30+30", "minutes": self._run.minutes}
                    send({"type": "organise", "format": self._format, "name": "Cup", **terms})
            elif code not in self._entered or not entered:
                self._entered.add(code)
                send({"type": "enter", "code": code})
            elif state == "open" and entrants == size and (made - 1) % size == self._turn:
                send({"type": "start", "code": code})


class CompetitionFaultRun(FaultRun):
    unfinished = (
        "SELECT 1 FROM matches WHERE ended_at IS NULL"
        " UNION ALL SELECT 1 FROM competitions WHERE ended_at IS NULL"
    )

    def __init__(self, folder, seed, *, players, minutes=0.5, **store):
        super().__init__(folder, seed, players=players // 2 * 2, **store)
        self.entrants, self.minutes = players // 2, minutes

    def _new_player(self, number):
        key, format = make_key(self._folder / f"key{number}"), list(FORMATS)[number % 2]
        return Entrant(self, key, format, number // 2, Random(self._random.random()))


def audit_competitions(query, observed):
    """Return a line for each broken promise. The recount shares no code with the server."""
    broken = audit_matches(query, observed)
    unpaired = (
        "SELECT id FROM matches WHERE id NOT IN (SELECT COALESCE(match_id, '') FROM pairings)"
    )
    broken += [f"{match_id} is in no competition" for (match_id,) in query(unpaired)]
    for code, format, state, end_time in query(
        "SELECT code, format, state, end_time FROM competitions"
    ):
        if state != "over":
            broken.append(f"{code} has stalled")
        broken += _recount(query, code, format, end_time)
    return broken


def _recount(query, code, format, end_time):
    results, meetings = defaultdict(list), Counter()
    for match_id, winner, first, second, counted, ended in query(
        "SELECT m.id, m.winner, a.player_id, b.player_id, p.result,"
        " (SELECT MAX(play_time) FROM actions WHERE match_id = m.id)"
        " FROM pairings p JOIN matches m ON m.id = p.match_id"
        " JOIN seats a ON a.match_id = m.id AND a.seat = 0"
        " JOIN seats b ON b.match_id = m.id AND b.seat = 1"
        f" WHERE p.code = '{code}' ORDER BY m.began_at"
    ):
        meetings[min(first, second), max(first, second)] += 1
        if not counted:
            if end_time is None or (ended or end_time) < end_time - LATE_COMMIT_SECONDS:
                yield f"the result of {match_id} was lost"
            continue
        if end_time is not None and ended >= end_time:
            yield f"{match_id} was counted after the end"
        for seat, player in enumerate((first, second)):
            results[player].append(1 if winner is None else 2 * (winner == seat))
    table = query(
        f"SELECT player_id, points, wins + draws + losses FROM entrants WHERE code = '{code}'"
    )
    for player, points, played in table:
        own = results[player]
        bonus = sum(each for n, each in enumerate(own) if n > 1 and own[n - 2 : n] == [2, 2])
        if (points, played) != (sum(own) + bonus * (format == "arena"), len(own)):
            yield f"the standings of {code} differ from a recount, for {player}"
    everyone = sorted(player for player, *_ in table)
    if format == "league" and meetings != Counter(combinations(everyone, 2)):
        yield f"in {code} not everyone met everyone once"
    both_moved = query(
        "SELECT s.player_id FROM pairings p JOIN seats s ON s.match_id = p.match_id"
        f" WHERE p.code = '{code}' AND p.result IS NOT NULL AND 2 = (SELECT COUNT(DISTINCT seat)"
        " FROM actions WHERE match_id = p.match_id AND SUBSTR(text, 1, 4) = 'fire')"
    )
    table = [row for row in table if (row[0],) in both_moved]
    best = max((points for _, points, _ in table), default=0)
    winners = query(f"SELECT player_id FROM trophies WHERE code = '{code}' AND place = 1")
    leaders = {(player,) for player, points, _ in table if points == best}
    if bool(winners) != bool(best) or not leaders.issuperset(winners):
        yield f"{code} has the wrong winner"
