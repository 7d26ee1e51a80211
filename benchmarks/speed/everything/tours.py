"""Every command and page, in an order in which each can be used."""

from collections.abc import Iterator

import sshgame.tui.connection  # noqa: F401 - it loads every screen
from benchmarks.speed.client import BATTLE, LOBBY, PLACING
from benchmarks.speed.everything.steps import Step, Tour, User
from sshgame.api.client import REQUESTS
from sshgame.cli.admin import admin
from sshgame.gateway.commands import COMMANDS as SSH_COMMANDS
from sshgame.plain.features.puzzle import SOLVING
from sshgame.plain.registry import COMMANDS
from sshgame.tui.host.client_screen import ClientScreen
from sshgame.tui.screens.tabs import LOBBY_TABS, Pane

GRACE_SECONDS = 1

# Other users, who speak JSON.
bob, cy = User("JSON", "bob", timed=False), User("JSON", "cy", timed=False)
BOB_COMES, CY_COMES = bob.opens("api", "hello"), cy.opens("api", "hello")
BATTLESHIP = {"game": "battleship", "clock": "5+3"}
LIVE_MATCH = '"match":"(?P<live>[^"]+)"'
NEW_CODE = '"code":"(?P<code>[^"]+)"'
OTHERS_PLAY = [
    BOB_COMES,
    CY_COMES,
    bob.asks("seek", "waiting", **BATTLESHIP),
    cy.asks("seek", LIVE_MATCH, **BATTLESHIP),
]
BOB_HOSTS = bob.asks("host", '"code":"(?P<room>[^"]+)"', **BATTLESHIP)


def _others_enter() -> list[Step]:
    return [
        BOB_COMES,
        CY_COMES,
        *(each.asks("enter", "standings", code="{code}") for each in (bob, cy)),
    ]


def _plain() -> Iterator[Tour]:
    ada = User("plain")
    comes, types = ada.opens("plain", "Or type computer"), ada.types
    yield Tour(
        "lobby",
        [
            comes,
            types("lobby", "Or type computer"),
            types("games", "Clocks"),
            types("rules salvo", "aim"),
            types("help", "For more"),
            types("matches", "no match going"),
            types("who", "."),
            types("who sailor", "sailor2"),
            types("follow sailor2", "follow"),
            types("unfollow sailor2", "not follow"),
            types("talk", "."),
            types("talk Good evening", "Good evening|said"),
            types("block sailor3", "is blocked"),
            types("unblock sailor3", "no longer"),
            types("report sailor3 rude", "yes or no"),
            types("yes", "operator"),
            types("play salvo", "Meanwhile"),
            types("cancel", "Cancelled"),
            types("host", "Your friend"),
            types("cancel", "Cancelled"),
            types("challenge sailor2 3d", "sailor2"),
            types("cancel", "Cancelled"),
            *OTHERS_PLAY,
            types("watch", "number to watch"),
            types("watch {live}", "{bob}"),
            bob.asks("abort", "aborted"),
            types("quit", "Goodbye"),
        ],
    )
    yield Tour(
        "archive",
        [
            comes,
            types("leaderboard", "Flagship"),
            types("leaderboard bots", "Flagship"),
            types("profile", "Flagship"),
            types("profile sailor2", "Flagship"),
            types("history", "Type replay|no finished"),
            types("history sailor2", "Type replay"),
            types("recent", "Type replay"),
            types("recent bots", "Type replay|no finished"),
            types("share {match}", "replay"),
            types("export {match}", "fire"),
            types("replay {match}", "Press Enter"),
            types("next", "Turn 1"),
            types("turn 40", "Turn 40"),
            types("back", "Turn 39"),
            types("review", "Type more"),
            types("more", "Shot 40"),
            types("heat", "%|percent"),
            types("answer 1", "etter"),
            types("try 1", "Row 10"),
        ],
    )
    yield Tour(
        "account",
        [
            comes,
            types("account", "You are"),
            types("name new{ada}", "You are now"),
            types("settings", "To change"),
            types("set bell off", "bell: off"),
            types("data", "shell"),
            types("link", "link "),
            types("keys", r"(?P<key>\d): browser"),
            types("unlink {key}", "yes or no"),
            types("yes", "removed"),
            types("delete account", "yes or no"),
            types("yes", "deleted|erased"),
        ],
    )
    yield Tour(
        "match",
        [
            BOB_COMES,
            BOB_HOSTS,
            comes,
            types("join {room}", "{bob}"),
            types("shuffle", "Type ready"),
            types("save mine", "Saved"),
            types("setups", "mine"),
            types("use mine", "Type ready"),
            types("forget mine", "deleted"),
            types("ready", "."),
            bob.asks("move", "view", move="place random"),
            bob.asks("orders", "orders", squares=["A1"]),
            types("orders B2", "B2"),
            types("board", "Row 2"),
            types("row 3", "row 3"),
            types("column B", "column B"),
            types("square B2", "B2"),
            types("fleet", "estroyer"),
            types("moves", "."),
            types("last", "B2"),
            types("log", "B2"),
            types("clock", "minute"),
            types("spectators", "watching"),
            types("say Good luck", "Good luck"),
            types("mute", "is muted"),
            types("unmute", "again"),
            types("draw", "draw"),
            types("retract", "draw|offer"),
            bob.asks("draw", "draw_offer"),
            types("decline", "draw|offer"),
            types("leave", "yes or no"),
            types("yes", "Type a number"),
            types("resume", "{bob}"),
            types("resign", "yes or no"),
            types("yes", "resigned"),
            bob.asks("rematch", "rematch"),
            types("rematch", "place random"),
            types("abort", "aborted|called off"),
            bob.asks("challenge", "waiting", name="{ada}", **BATTLESHIP),
            types("accept", "place random"),
            bob.asks("leave", "left"),
            ada.sees("now type claim"),
            types("claim", "rematch"),
        ],
    )
    yield Tour(
        "computer",
        [
            comes,
            types("learn battleship", "place random"),
            types("abort", "aborted|called off"),
            types("computer cadet salvo", "place random"),
            types("put destroyer A1 across", "estroyer"),
            types("place random", "Your"),
            types("clear", "Nothing is aimed"),
            types("ship cruiser", "ruiser"),
            types("pencil B2 cruiser", "B2"),
            types("erase", "yes or no"),
            types("yes", "pencil"),
            types("abort", "aborted|called off"),
        ],
    )
    solving = [
        types("hints", "Step 1"),
        types("log", "Round 1"),
        types("fleet", "Destroyer"),
        types("ship cruiser", "Cruiser"),
        types("pencil B2 cruiser", "B2"),
        types("erase", "yes or no"),
        types("yes", "Nothing is pencilled"),
        types("put battleship A1 across", "placed"),
        types("clear", "Destroyer"),
        *(
            types(f"put {ship} A{row} across", "placed")
            for row, ship in enumerate(("battleship", "cruiser", "submarine", "destroyer"), 1)
        ),
        types("ready", "not the fleet"),
        types("board", "Row 10"),
        types("row 3", "Row 3"),
        types("column B", "Column B"),
        types("square B2", "B2"),
        types("clock", "running"),
        types("help", "hint"),
        types("place {answer}", "number .* of the day"),
        types("leave", "closed"),
    ]
    yield Tour(
        "puzzle",
        [
            comes,
            types("puzzles", "back to"),
            types("times", "Number 1|Nobody"),
            types("daily", "Also: hint"),
            types("hint", "Hint 1"),
            *(step._replace(entries=(f"puzzle {step.text.split()[0]}",)) for step in solving),
        ],
    )
    yield Tour(
        "competitions",
        [
            comes,
            types("competitions", "Type a number"),
            types("standings {arena}", "1st"),
            types("talk {arena}", "."),
            types("crosstable {league}", "beat"),
            types("enter {open}", "withdraw"),
            types("withdraw", "You can type|yes or no"),
            types(
                "organise arena battleship 5+3 30min bots named Tea", r"enter (?P<code>\S+) here"
            ),
            *_others_enter(),
            types("start", "You can type"),
            types("extend 10 min", "You can type"),
            types("remove {bob}", "yes or no"),
            types("yes", "You can type"),
            types("finish", "yes or no"),
            types("yes", "Tea"),
            types("organise league battleship named Supper", "Others type"),
            types("calloff", "yes or no"),
            types("yes", "Supper"),
        ],
    )


def _json() -> Iterator[Tour]:
    ada = User("JSON")
    comes, asks = ada.opens("api", "hello"), ada.asks
    yield Tour(
        "lobby",
        [
            comes,
            asks("who", "players"),
            asks("find", "players"),
            asks("find", "sailor2", name="sailor2"),
            asks("follow", "followed", name="sailor2"),
            asks("unfollow", "followed", name="sailor2"),
            asks("talk", "lines"),
            asks("say", "said", text="Good evening"),
            asks("notices", "notices"),
            asks("block", "blocked", name="sailor3"),
            asks("unblock", "unblocked", name="sailor3"),
            asks("report", "reported", name="sailor3", reason="rude"),
            asks("leaderboard", "players", game="battleship"),
            asks("profile", "trophies"),
            asks("review", "decisions", match="{match}"),
            asks("seek", "waiting", game="salvo"),
            asks("cancel", "cancelled"),
            asks("host", "room", game="salvo"),
            asks("cancel", "cancelled"),
            asks("challenge", "waiting", name="sailor2", game="salvo", clock="3d"),
            asks("cancel", "cancelled"),
            *OTHERS_PLAY,
            asks("watch", "view", match="{live}"),
            bob.asks("abort", "aborted"),
        ],
    )
    yield Tour(
        "account",
        [
            comes,
            asks("rename", "renamed", name="new{ada}"),
            asks("visibility", "invisible", invisible=True),
            asks("data", "matches"),
            User("plain", "bob", timed=False).opens("plain", "Or type computer"),
            User("plain", "bob", timed=False).types("link", r"link (?P<code>\S+)"),
            asks("link", "linked", code="{code}"),
        ],
    )
    challenged = [
        bob.asks("challenge", "waiting", name="{ada}", **BATTLESHIP),
        ada.sees('"challenged","id":"(?P<id>[0-9]+)"'),
    ]
    yield Tour(
        "match",
        [
            BOB_COMES,
            BOB_HOSTS,
            comes,
            asks("join", LIVE_MATCH, code="{room}"),
            asks("move", r'"(?P<fleet>place [A-J][^"]+)"', move="place random"),
            asks("save", "saved", game="battleship", name="mine", move="{fleet}"),
            asks("setups", "mine", game="battleship"),
            asks("forget", "forgotten", game="battleship", name="mine"),
            bob.asks("move", "view", move="place random"),
            bob.asks("orders", "orders", squares=["A1"]),
            asks("orders", "orders", squares=["B2"]),
            asks("moves", "moves"),
            asks("actions", "actions"),
            asks("chat", "Good luck", text="Good luck"),
            asks("mute", "unmute"),
            asks("unmute", "actions"),
            asks("draw", "draw_offer"),
            asks("retract", "draw_offer"),
            bob.asks("draw", "draw_offer"),
            asks("decline", "draw_offer"),
            asks("leave", "left"),
            asks("resume", "view", match="{live}"),
            asks("resign", "resigned"),
            bob.asks("rematch", "rematch"),
            asks("rematch", '"setup"'),
            asks("abort", "aborted"),
            *challenged,
            asks("refuse", "cancelled", id="{id}"),
            *challenged,
            asks("accept", '"setup"', id="{id}"),
            bob.asks("leave", "left"),
            ada.sees('"present":false'),
            ada.waits(GRACE_SECONDS),
            asks("claim", '"reason"'),
            asks("computer", "view", game="salvo", level="cadet"),
            asks("move", "view", move="place random"),
            asks("knowledge", "enemy"),
            asks("pencil", "enemy", square="B2", guess="cruiser"),
            asks("abort", "aborted"),
        ],
    )
    yield Tour(
        "puzzle",
        [
            comes,
            asks("daily", "rounds"),
            asks("hint", "hints"),
            asks("solve", '"correct":true', move="place {answer}"),
            asks("times", "times"),
        ],
    )
    own = {"code": "{code}"}
    yield Tour(
        "competitions",
        [
            comes,
            asks("competitions", "Evening arena"),
            asks("standings", "pairings", code="{arena}"),
            asks("enter", "pairings", code="{open}"),
            asks("withdraw", "pairings", code="{open}"),
            asks("organise", NEW_CODE, format="arena", name="Tea", minutes=30, **BATTLESHIP),
            *_others_enter(),
            asks("start", "running", **own),
            asks("extend", "running", minutes=10, **own),
            asks("remove", "running", name="{bob}", **own),
            asks("finish", '"over"', **own),
            asks("organise", NEW_CODE, format="league", name="Supper", **BATTLESHIP),
            asks("calloff", '"over"', **own),
        ],
    )


def _ssh() -> Iterator[Tour]:
    ada, guest = User("ssh"), User("plain", "guest", timed=False)
    yield Tour(
        "commands",
        [
            ada.opens("help", "Usage"),
            ada.opens("status", ""),
            ada.opens("who", ""),
            ada.opens("leaderboard", "Flagship"),
            ada.opens("standings {arena}", "points"),
            ada.opens("standings {arena} csv", "points"),
            ada.opens("export {match}", "fire"),
            ada.opens("daily", "To answer"),
            ada.opens("data", r"\n}"),
            ada.opens("wait", ""),
            BOB_COMES,
            bob.asks("challenge", "waiting", name="{ada}", game="salvo", clock="3d"),
            ada.sees("{bob}"),
            bob.asks("cancel", "cancelled"),
            guest.opens("plain", "Or type computer"),
            guest.types("computer cadet", r"resume (?P<code>\S+)"),
            User("screen", "guest").opens("resume {code}", PLACING),
        ],
    )


def _pages(door: str) -> Iterator[Tour]:
    """Each page is opened as its first reader would, with nothing built before."""
    ada = User(door)
    comes, presses = ada.opens("", LOBBY, "LobbyScreen"), ada.presses
    weighed = door == "screen"
    again = ada._replace(timed=False).opens("", LOBBY)
    yield Tour("lobby", [comes, presses("Esc", "Enter a code", "Menu")], weighed=weighed)
    for name, steps in {
        "help": [presses("?", "The aim", "HelpScreen")],
        "players": [
            presses("m", "followed|Nobody else", "PlayersPane"),
            presses("sailor2", r"sailor2\d* .*away"),
            presses("Enter", "Challenge", "Menu"),
            presses("p", "Replays", "PlayerPage _TheirProfile"),
            presses("r", "review", "_TheirReplays"),
            presses("v", "answer", "ReviewScreen"),
            presses("1", "Your shot", "PracticeScreen"),
        ],
        "talk": [presses("t", "send", "TalkPane")],
        "watch": [presses("w", "by code", "WatchPane")],
        "leaderboard": [
            presses("b", "bots", "LeaderboardPane"),
            presses("f", "finish the name", "NamePrompt"),
        ],
        "profile": [presses("p", "Replays", "ProfilePane")],
        "matches": [presses("s", "slow game", "MatchesPane")],
        "replays": [presses("r", "whose", "ReplaysPane"), presses("w", "▸ Everyone")],
        "account": [presses("a", "Blocked", "AccountPane"), presses("t", "keep", "ThemeScreen")],
        "puzzle": [
            presses("d", "Earlier", "DailyScreen _Today"),
            presses("Enter", "hint", "PuzzleScreen"),
        ],
        "earlier puzzles": [presses("d", "Earlier"), presses("Right", "Grade", "_EarlierDays")],
        "competitions": [
            presses("v", "Evening arena", "CompetitionsScreen"),
            presses("Enter", "take part", "CompetitionScreen"),
        ],
        "organising": [presses("v", "Evening arena"), presses("o", "Kind", "OrganiseForm")],
        "lesson": [presses("g", "leave", "LessonScreen")],
        "waiting": [presses("Enter", "cancel", "WaitingScreen"), presses("x", LOBBY)],
        "computer": [
            presses("c", "Level", "MatchForm"),
            presses("Enter", PLACING, "MatchScreen"),
            presses("Enter", BATTLE),
            presses("Esc", "Resign", "Menu"),
            presses("r", "You will lose", "CautiousMenu"),
        ],
    }.items():
        # Two who wait would be paired.
        yield Tour(name, [again, *steps], weighed=weighed and name != "waiting")
    yield Tour(
        "replay",
        [
            ada.opens("replay {match}", "step", "ReplayScreen"),
            presses("y", "replay {match}", "ShareScreen")
            if door == "screen"
            else presses("y", "paste"),
        ],
        weighed=weighed,
    )
    yield Tour(
        "links",
        [
            ada.opens("puzzle", "hint|Earlier"),
            ada.opens("enter {open}", "pull out"),
            *OTHERS_PLAY,
            ada.opens("watch {live}", "{bob}"),
            bob.asks("abort", "aborted"),
            BOB_HOSTS,
            ada.opens("join {room}", PLACING),
            bob.asks("abort", "aborted"),
            bob.asks("organise", NEW_CODE, format="arena", name="Tea", minutes=30, **BATTLESHIP),
            bob.asks("enter", "standings", code="{code}"),
            ada._replace(timed=False).opens("enter {code}", "pull out"),
            bob.asks("start", "running", code="{code}"),
            ada.sees(PLACING),
            ada.opens("", PLACING, "CompetitionMatchScreen"),
            bob.asks("finish", '"over"', code="{code}"),
        ],
    )


def _shell() -> Iterator[Tour]:
    runs = User("sshgame").opens
    yield Tour(
        "start-up",
        [
            runs("play --socket play.sock status", ""),
            runs("--help", "Usage"),
            runs("admin who", "NAME|Nobody"),
        ],
    )
    yield Tour(
        "operator",
        [
            BOB_COMES,
            runs("admin who", "{bob}"),
            runs("admin matches", "PLAYERS|No match"),
            runs("admin players", "NAME"),
            runs("admin player {bob}", "reports"),
            runs("admin say Good evening", "Said"),
            runs("admin drain", "Draining"),
            runs("admin drain --cancel", "again"),
            runs("admin reload", "Reloaded"),
            runs("admin competitions", "Evening arena"),
            runs("admin competitions {arena}", "POINTS"),
            bob.asks("report", '"report":(?P<report>[0-9]+)', name="sailor3", reason="rude"),
            runs("admin reports", "REPORT"),
            runs("admin chat {report}", "REPORT"),
            runs("admin reports --close {report}", "closed"),
            runs("admin mute {bob}", "no longer"),
            runs("admin mutes", "NAME"),
            runs("admin unmute {bob}", "again"),
            runs("admin kick {bob}", "Disconnected"),
            runs("admin ban {bob}", "Banned"),
            runs("admin bans", "TARGET"),
            runs("admin unban {bob}", "Lifted"),
            runs("admin recover {bob}", "Whoever"),
            runs("admin revoke {bob_key}", "Removed"),
            runs("admin rename {bob} new{bob}", "is now"),
            runs("admin forget new{bob} --yes", "erased"),
            runs("admin events", ""),
            CY_COMES,
            User("sshgame").sees("event"),
        ],
        most_runs=3,
    )
    yield Tour(
        "backups",
        [
            runs("admin backup saved.tar.gz", "Saved"),
            runs("admin restore saved.tar.gz --state-dir restored {spare_database}", "Restored"),
        ],
        most_runs=1,
    )


TOURS = [*_plain(), *_json(), *_ssh(), *_pages("screen"), *_pages("browser"), *_shell()]


def _classes(kind: type) -> set[str]:
    """A class that others are built on is run with them."""
    return set().union(*map(_classes, kind.__subclasses__())) or {kind.__name__}


def not_run() -> list[str]:
    """Return what the code's registries hold and no tour runs."""
    registered = {
        *(f"plain {command.name}" for command in COMMANDS.values()),
        *(f"puzzle {command.name}" for command in SOLVING.commands),
        *(f"JSON {name}" for name in REQUESTS),
        *(f"ssh {name}" for name in SSH_COMMANDS),
        *(f"admin {name}" for name in admin.commands),
        *(tab.__name__ for tab in LOBBY_TABS),
        *_classes(ClientScreen),
        *_classes(Pane),
    }
    timed = [step for tour in TOURS for step in tour.steps if step.user.timed]
    return sorted(registered - {entry for step in timed for entry in step.entries})
