"""What the database holds after a storm, held against what the players saw."""

import itertools
from collections import Counter, defaultdict

from sshgame.backend.match.model.config import stored_config
from sshgame.backend.match.model.state import MatchState
from sshgame.backend.match.queries.matches import ActionRow
from sshgame.games import Illegal
from tests.faults.player import view_hash


def audit(query, observed):
    """Return a line for each broken promise."""
    return [*audit_matches(query, observed), *_ratings(query)]


def audit_matches(query, observed):
    return [*observed.problems, *_logs(query, observed), *_pairings(query)]


def _logs(query, observed):
    logs = defaultdict(list)
    for match_id, *action in query(
        "SELECT match_id, seat, text, play_time, lag_seconds FROM actions ORDER BY match_id, seq"
    ):
        logs[match_id].append(ActionRow(*action))
    unexplained = {match_id: set(shown) for match_id, shown in observed.shown.items()}
    for match_id, reason, *config in query("SELECT id, reason, game, options, clock FROM matches"):
        if reason not in ("fleet_sunk", "resigned"):
            yield f"{match_id} was not played to its end: {reason}"
        match = MatchState.begin(stored_config(*config), 0, frozenset())
        for action in [None, *logs[match_id]]:
            if action and not _was_sent(observed, match_id, match, action):
                yield f"{match_id} has a move applied twice, or never sent: {action}"
                break
            try:
                match = match.replay([action] if action else [])
            except Illegal:
                yield f"{match_id} has a move applied twice, or out of turn: {action}"
                break
            for seat in (0, 1):
                view = match.view(seat)
                seen = view_hash([event.as_json() for event in view.events], view.setups[seat])
                unexplained.get(match_id, set()).discard((match.seq, seat, seen))
        yield from _orders(observed, match_id, match.view(None).events)
    for match_id, views in unexplained.items():
        if views:
            yield f"{match_id} has lost a move that was shown, at {min(views)[0]}"


def _orders(observed, match_id, events):
    """A queue that the server took is fired in order, until a hit or the match's end."""
    for seat, fired_before, queue in observed.queues[match_id]:
        own = [shot for shot in events if shot.seat == seat]
        for shot, square in zip(own[fired_before:], queue, strict=False):
            if str(shot.square) != square:
                yield f"{match_id} has lost an order: {square}"
            if shot.hit_count:
                break


def _was_sent(observed, match_id, match, action):
    if match.outcome or action.text == "resign":
        return not match.outcome
    sent = observed.sent.get((match_id, action.seat, match.turn), "")
    ordered = any(
        action.text.removeprefix("fire ") in squares
        for (*whose, turn), squares in observed.ordered.items()
        if whose == [match_id, action.seat] and turn <= match.turn
    )
    return ordered or sent == "place random" or set(sent.split()) == set(action.text.split())


def _pairings(query):
    rows = query(
        "SELECT s.player_id, m.id, m.began_at, m.ended_at FROM seats s"
        " JOIN matches m ON m.id = s.match_id ORDER BY 1, 3"
    )
    for (player, first, _, ended), (same, second, began, _) in itertools.pairwise(rows):
        if player == same and (ended is None or began < ended):
            yield f"{player} was paired twice, in {first} and {second}"


def _ratings(query):
    played, rated, changed = Counter(), Counter(), Counter()
    for player, change in query("SELECT player_id, rating_change FROM seats"):
        played[player] += 1
        changed[player] += change or 0
    sql = "SELECT player_id FROM seats JOIN matches ON id = match_id WHERE rated = 1"
    rated.update(player for (player,) in query(sql))
    counts = {
        "SELECT player_id, matches FROM ratings": rated,
        "SELECT player_id, COUNT(*) FROM rating_history GROUP BY 1": rated,
        "SELECT player_id, wins + draws + losses FROM records": played,
    }
    for sql, expected in counts.items():
        if dict(query(sql)) != expected:
            yield f"a match was rated twice, or not at all: {sql}"
    for player, rating in query("SELECT player_id, rating FROM ratings"):
        if abs(1500 + changed[player] - rating) > 1e-6:
            yield f"{player} has a rating that their matches do not add up to"
