"""What can be done about one player."""

from functools import partial

from sshgame.backend.match.model.config import MatchConfig
from sshgame.backend.people.roster import Activity, Person
from sshgame.tui.screens.base import Menu, SessionPage, confirm
from sshgame.tui.screens.forms import ask_for_report
from sshgame.tui.screens.history import open_profile
from sshgame.tui.screens.meeting import ChallengeForm
from sshgame.tui.widgets import Item

_DOING = {
    Activity.IDLE: "Here now.",
    Activity.WAITING: "Waiting for a match.",
    Activity.PLAYING: "In a match.",
    Activity.AWAY: "Away.",
}


def open_menu(page: SessionPage, config: MatchConfig, person: Person) -> None:
    """A challenge's form starts from `config`. A refusal is shown on the page."""

    def show(found: Person) -> None:
        if page.client.screen is page:
            items = _items(page, config, found)
            page.client.push_screen(Menu(found.label, items, _describe(found)))

    page.act(page.session.people.look_again(person), show)


def _describe(person: Person) -> str:
    score = "You have not played each other."
    if person.score:
        wins, draws, losses = person.score
        score = f"You have won {wins}, drawn {draws} and lost {losses}."
    return f"{_DOING[person.status]}\n{score}"


def _items(page: SessionPage, config: MatchConfig, person: Person) -> list[Item]:
    session, name = page.session, person.name
    items = []
    if not person.guest:
        items.append(Item("Challenge", partial(_challenge, page, config, person), "c"))
    if person.match_id:
        items.append(Item("Watch their match", partial(_watch, page, person.match_id), "w"))
    if not person.guest:
        follow = "Stop following" if person.followed else "Follow"
        items.append(Item(follow, partial(_follow, page, name, not person.followed), "f"))
        items.append(Item("Profile", partial(open_profile, page, name), "p"))
    report = partial(ask_for_report, page, name, partial(session.reports.report_player, name))
    # A guest's menu would otherwise open on Block.
    items = items or [Item("Back", detail="a guest needs a room code")]
    return [
        *items,
        Item("Block", partial(_ask_to_block, page, name), "b"),
        Item("Report", report, "r"),
    ]


def _challenge(page: SessionPage, config: MatchConfig, person: Person) -> None:
    backend = page.session.backend
    slow = [clock for clock in backend.time_controls if clock.slow]
    if person.status is Activity.AWAY and slow and not config.clock.slow:
        config = backend.match_config(config.game.name, config.options, str(slow[0]))
    page.client.push_screen(ChallengeForm(page, person.name, config))


def _watch(page: SessionPage, match_id: str) -> None:
    page.act(page.session.lobby.watch(match_id), page.session_app.show_match)


def _follow(page: SessionPage, name: str, followed: bool) -> None:
    done = f"You follow {name}." if followed else f"You no longer follow {name}."
    page.act(page.session.people.follow(name, followed), lambda _: page.say(done))


def _ask_to_block(page: SessionPage, name: str) -> None:
    def block() -> None:
        done = f"{name} is blocked. Account, in the lobby, undoes it."
        page.act(page.session.people.block(name), lambda _: page.say(done))

    question = "You will not see, hear or be paired with each other. They are not told."
    page.client.push_screen(
        confirm(f"Block {name}", question, "Yes, block", block, after_letter=True)
    )
