"""A player as a row of a list, and what can be done about them."""

from dataclasses import replace
from functools import partial

from textual import work

from sshgame.backend.moderation.reports import Reports
from sshgame.backend.people.people import People
from sshgame.backend.people.roster import Activity, Person
from sshgame.tui.drawing import ACCENT, DIM, GOOD, TEXT, Span, fit, line_width
from sshgame.tui.screens.base import Menu, SessionPage, confirm
from sshgame.tui.screens.play import Against, ask_for_report, chosen_config, open_match_form
from sshgame.tui.screens.play.rows import watch_match
from sshgame.tui.screens.you.profile import open_profile
from sshgame.tui.widgets import Item

STATUS: dict[Activity, Span] = {
    Activity.IDLE: ("here", GOOD),
    Activity.WAITING: ("waiting", ACCENT),
    Activity.PLAYING: ("playing", TEXT),
    Activity.AWAY: ("away", DIM),
}


def person_name(person: Person, width: int) -> list[Span]:
    kind = person.label.removeprefix(person.name)
    ink = DIM if person.status is Activity.AWAY else TEXT
    return [(fit(person.name, width - len(kind)), ink), (kind, DIM)]


def person_item(page: SessionPage, person: Person, width: int) -> Item:
    status = [STATUS[person.status]]
    label = person_name(person, width - line_width(status) - 1)
    return Item(label, partial(open_menu, page, person), detail=status)


@work(exclusive=True, group="menu")
async def open_menu(page: SessionPage, person: Person) -> None:
    person = await page.session.use(People).look_again(person)
    score = "You have not played each other."
    if person.score:
        wins, draws, losses = person.score
        score = f"You have won {wins}, drawn {draws} and lost {losses}."
    if page.is_active:
        doing, ink = STATUS[person.status]
        text = [(f"● {doing.capitalize()}.", ink), (f"\n{score}", TEXT)]
        page.app.push_screen(Menu(person.label, _items(page, person), text))


def _items(page: SessionPage, person: Person) -> list[Item]:
    name = person.name
    items = []
    if not person.guest:
        items.append(Item("Challenge", partial(_challenge, page, person), "c", "to a match"))
    if person.match_id:
        items.append(Item("Watch their match", partial(watch_match, page, person.match_id), "w"))
    if not person.guest:
        follow = "Stop following" if person.followed else "Follow"
        items.append(Item(follow, partial(_follow, page, person), "f"))
        items.append(Item("Profile", partial(open_profile, page, name), "p", "ratings and replays"))
    # A guest's menu would otherwise open on Block.
    items = items or [Item("Back", detail="a guest needs a room code")]
    send = partial(page.session.use(Reports).report_player, name)
    return [
        *items,
        Item("Block", partial(_ask_to_block, page, name), "b", "never meet again"),
        Item("Report", partial(ask_for_report, page, name, send), "r", "to the operator"),
    ]


def _challenge(page: SessionPage, person: Person) -> None:
    config = chosen_config(page)
    slow = [clock for clock in page.session.backend.time_controls if clock.slow]
    if person.status is Activity.AWAY and slow and not config.clock.slow:
        config = replace(config, clock=slow[0])
    open_match_form(page, Against.PLAYER, config, person.name)


@work
async def _follow(page: SessionPage, person: Person) -> None:
    name = await page.session.use(People).follow(person.name, not person.followed)
    page.notify(f"You no longer follow {name}." if person.followed else f"You follow {name}.")


def _ask_to_block(page: SessionPage, name: str) -> None:
    question = "You will not see, hear or be paired with each other. They are not told."
    block = partial(_block, page, name)
    page.app.push_screen(confirm(f"Block {name}", question, "Yes, block", block, after_letter=True))


@work
async def _block(page: SessionPage, name: str) -> None:
    await page.session.use(People).block(name)
    page.notify(f"{name} is blocked. You can undo it under Account.")
