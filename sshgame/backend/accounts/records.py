"""What is stored about a player, as plain data for the operator and for the player."""

import json

from sshgame.backend.accounts.queries import players, recovery_codes, sessions
from sshgame.backend.accounts.queries.players import PlayerRow
from sshgame.backend.accounts.summary import PlayerSummary
from sshgame.backend.competition.own_data import competition_data
from sshgame.backend.lobby import queries as seeks
from sshgame.backend.match.model.config import stored_config
from sshgame.backend.match.queries import matches
from sshgame.backend.moderation.queries import bans, operator, reports
from sshgame.backend.moderation.records import Record, ban_record
from sshgame.backend.notices import queries as notices
from sshgame.backend.notices.notice import Notice
from sshgame.backend.people.queries import contacts
from sshgame.backend.puzzle.records import puzzle_record
from sshgame.backend.rating.conduct import conduct_record
from sshgame.backend.rating.queries import bests, ratings
from sshgame.backend.setups import queries as setups
from sshgame.backend.talk import queries as talk
from sshgame.backend.talk.feed import TalkLine
from sshgame.dates import timestamp
from sshgame.store import Transaction

DATA_FORMAT = 1


def player_record(tx: Transaction, player: PlayerRow, wall: float) -> Record:
    """Return what both the operator and the player may see."""
    keys = players.keys_of(tx, player.id)
    subjects = {(bans.KEY, key.fingerprint) for key in keys} | {(bans.ACCOUNT, str(player.id))}
    in_force = operator.bans_in_force(tx, wall)
    return {
        "name": player.name,
        "id": str(player.id),
        "guest": bool(player.guest),
        "muted": bool(player.silenced),
        "created": timestamp(player.created_at),
        "seen": timestamp(player.seen_at),
        "address": player.address,
        "keys": [
            {
                "fingerprint": key.fingerprint,
                "algorithm": key.algorithm,
                "added": timestamp(key.added_at),
            }
            for key in keys
        ],
        "recovery_code_until": timestamp(recovery_codes.expiry_of(tx, player.id, wall)),
        "sessions": [
            {
                "front": row.front,
                "address": row.address,
                "key": row.fingerprint,
                "since": timestamp(row.began_at),
            }
            for row in sessions.of_player(tx, player.id)
            if row.farewell is None
        ],
        "bans": [ban_record(tx, ban) for ban in in_force if (ban.kind, ban.subject) in subjects],
        "ratings": [
            {
                "game": row.game,
                "rating": row.rating,
                "deviation": row.deviation,
                "volatility": row.volatility,
                "matches": row.matches,
                "rated": timestamp(row.rated_at),
                "bot": bool(row.bot),
            }
            for row in ratings.of_player(tx, player.id).values()
        ],
        "records": [
            {
                "game": row.game,
                "against_computer": bool(row.against_computer),
                "wins": row.wins,
                "draws": row.draws,
                "losses": row.losses,
            }
            for row in ratings.records_of(tx, player.id)
        ],
    }


def own_record(tx: Transaction, player: PlayerRow, wall: float) -> Record:
    """Return all but the matches. Who reported or blocked the player is those others' secret."""
    return {
        "format": DATA_FORMAT,
        **player_record(tx, player, wall),
        "link_code_until": timestamp(player.code_expires_at),
        "preferences": json.loads(player.preferences),
        "rating_history": {
            game: ratings.history(tx, player.id, game, row.matches)
            for game, row in ratings.of_player(tx, player.id).items()
        },
        "level_records": [
            {"game": game, "level": level, "wins": wins, "draws": draws, "losses": losses}
            for _, game, level, wins, draws, losses in ratings.level_records_of(tx, player.id)
        ],
        "bests": [
            {"game": row.game, "kind": row.kind, "options": row.options, "value": row.value}
            for row in bests.of_player(tx, player.id)
        ],
        "conduct": conduct_record(tx, player.id),
        "puzzles": puzzle_record(tx, player.id),
        **competition_data(tx, player.id),
        "blocked": list(players.blocked_by(tx, player.id).values()),
        "setups": [
            {"game": row.game, "name": row.name, "move": row.setup}
            for row in setups.of_player(tx, player.id)
        ],
        "followed": list(contacts.followed_by(tx, player.id).values()),
        "opponents": [
            {
                "name": name,
                "wins": row.wins,
                "draws": row.draws,
                "losses": row.losses,
                "played": timestamp(row.played_at),
            }
            for name, row in contacts.all_scores(tx, player.id)
        ],
        "talk": [
            {"kind": line.kind.value, "text": line.text, "at": timestamp(line.at)}
            for line in map(TalkLine.of, talk.naming(tx, player.id))
        ],
        "seeks": [
            {
                "kind": row.kind,
                **_terms(row.game, row.options, row.clock),
                "from": row.name,
                "to": row.target_name,
                "code": row.code,
                "rated": bool(row.rated),
            }
            for row in seeks.involving(tx, player.id)
        ],
        "notices": [
            {"kind": row.kind, "text": Notice.of(row).text, "made": timestamp(row.made_at)}
            for row in notices.of_player(tx, player.id)
        ],
        "reports": [
            {
                "player": row.reported,
                "match": row.match_id,
                "reason": row.reason,
                "made": timestamp(row.made_at),
                "closed": timestamp(row.closed_at),
            }
            for row in reports.made_by(tx, player.id)
        ],
    }


def own_match_record(tx: Transaction, player_id: int, match_id: str) -> Record | None:
    """Return the player's own side of a match, or None if it is no longer theirs or kept."""
    match = matches.load(tx, match_id)
    own = next((row for row in match.seats if row.player_id == player_id), None) if match else None
    if match is None or own is None:
        return None
    header = match.header
    return {
        "id": header.id,
        **_terms(header.game, header.options, header.clock),
        "rated": bool(header.rated),
        "private": header.code is not None,
        "began": timestamp(header.began_at),
        "ended": timestamp(header.ended_at),
        "winner": header.winner,
        "reason": header.reason,
        "seat": own.seat,
        "opponent": PlayerSummary.in_seat(match.seats[1 - own.seat]).name,
        "bot": bool(own.bot),
        "muted_opponent": bool(own.muted),
        "rating": own.rating,
        "rating_change": own.rating_change,
        "notes": json.loads(own.notes or "{}"),
        "moves": [action.text for action in match.actions if action.seat == own.seat],
        "chat": [line.text for line in match.chat if line.seat == own.seat],
    }


def _terms(game: str, options: str, clock: str) -> Record:
    return {
        "game": game,
        "options": dict(stored_config(game, options, clock).options),
        "clock": clock,
    }
