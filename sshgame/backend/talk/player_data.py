"""What a player said in talk and the news about them, and how long both are kept."""

from sshgame.backend.accounts.player_data import PlayerData, declare, erase_if_unused_guest
from sshgame.backend.core.context import TransactionContext
from sshgame.backend.core.hooks import CLEAN_UP
from sshgame.backend.core.records import Record
from sshgame.backend.talk import places, queries
from sshgame.backend.talk.feed import LINES_KEPT, TALK_KEPT_DAYS, TalkLine
from sshgame.backend.visibility.rule import read_viewer
from sshgame.dates import timestamp
from sshgame.durations import DAY
from sshgame.store import Transaction


@CLEAN_UP.subscribe
def _remove_old_talk(tx: Transaction, txc: TransactionContext) -> None:
    before = txc.system_clock.wall(tx) - TALK_KEPT_DAYS * DAY
    for player_id in queries.remove_old(tx, before, LINES_KEPT):
        erase_if_unused_guest(tx, player_id)


def _export(tx: Transaction, player_id: int, wall: float) -> Record:
    viewer = read_viewer(tx, player_id)
    return {
        "talk": [
            {
                "kind": line.kind.value,
                "text": line.text,
                "at": timestamp(line.at),
                "where": places.kind_of(line.place),
            }
            for line in map(TalkLine.of, queries.naming(tx, player_id))
            if line.is_shown_to(viewer)
        ],
    }


declare(
    PlayerData(
        name="talk",
        handled=["talk.player_id", "talk.other_id"],
        erase=queries.remove_player,
        merge=queries.inherit,
        export=_export,
        keeps_guest=["talk.player_id"],
    )
)
