"""What Textual's guide teaches, on the classes that real pages and dialogs use."""

import asyncio
from contextlib import suppress

import pytest
from textual import work
from textual.reactive import reactive
from textual.widgets import Button, DataTable, Label, OptionList, TabbedContent

from sshgame import tui
from sshgame.backend.core.errors import Refusal, RefusalCode
from sshgame.tui.host import settling
from sshgame.tui.screens.base import BACK, Dialog, SessionPage
from sshgame.tui.widgets import TextField
from tests.support.tui.client import Client
from tests.support.tui.lobby import PLACING


class Question(Dialog):
    def compose_body(self):
        yield Button("Yes")

    def on_button_pressed(self):
        self.dismiss("yes")


class Notes(SessionPage):
    BINDINGS = [BACK]

    def compose(self):
        yield TextField(limit=40, placeholder="Notes")


class Trial(SessionPage):
    """Each key starts a worker. It has no StatusLine of its own."""

    BINDINGS = [BACK, *((key, f"start('{key}')") for key in "aefnors")]
    count = reactive(0, recompose=True)

    def compose(self):
        yield Label(f"Counted {self.count}")

    def action_start(self, key):
        self.job(key)

    @work(exclusive=True)
    async def job(self, key):
        match key:
            case "a":
                self.notify(f"[b]{await self.app.push_screen_wait(Question('Well?'))}")
            case "e":
                raise RuntimeError("no luck")
            case "f":
                raise Refusal(RefusalCode.NOT_FOUND, "Not here.")
            case "n":
                self.count += 1
            case "o":
                await self.session.account.keys()
                self.app.push_screen(Notes())
            case "r":
                await self.session.account.rename("Lovelace")
                self.query_one(Label).update("Renamed")
            case "s":
                await asyncio.Event().wait()


async def opened(screens, page=Trial):
    ada = await screens.connect("Ada")
    ada.listener.call(lambda: ada.listener.push_screen(page()))
    await ada.settle()
    return ada


@pytest.fixture
def slow_store(screens, monkeypatch):
    """While the event is clear, the store does its work but keeps the answer back."""
    store, may_answer = screens.world.backend.store, asyncio.Event()
    may_answer.set()

    def slowed(call):
        async def slow(*arguments, **options):
            result = await call(*arguments, **options)
            if asyncio.current_task().get_coro().__qualname__ == "Worker._run":
                await may_answer.wait()
            return result

        return slow

    for name in ("slow_read", "write"):
        monkeypatch.setattr(store, name, slowed(getattr(store, name)))
    return may_answer


async def test_a_refusal_is_shown_until_the_next_key_and_a_reactive_redraws(screens):
    ada = await opened(screens)
    await ada.press("f")
    assert "Not here." in ada.text
    await ada.press("nn")
    assert ada.text.split() == ["Counted", "2"]


async def test_another_error_in_a_worker_ends_that_app_alone(screens, caplog):
    ada, grace = await opened(screens), await screens.connect("Grace")
    ada.send("e")
    await ada.task
    assert ada.session.end_reason == tui.APOLOGY
    assert "no luck" in caplog.text
    screens.clients.remove(ada)
    await grace.press("?")
    assert "The aim" in grace.text


async def test_a_worker_may_wait_for_a_dialog_and_a_notice_is_never_markup(screens, monkeypatch):
    monkeypatch.setattr(settling, "TYPE_AHEAD_SECONDS", 3600)
    ada = await opened(screens)
    ada.send("a\r")
    await ada.sees("[b]yes")
    ada.send("a")
    await ada.sees("Well?")
    ada.listener.call(ada.listener.screen.close)
    await ada.sees("[b]None")


async def test_keys_typed_ahead_land_on_the_page_that_a_worker_opens(screens, monkeypatch):
    monkeypatch.setattr(settling, "TYPE_AHEAD_SECONDS", 3600)
    ada = await opened(screens)
    await ada.press("onnq")
    assert ada.text.split() == ["nnq"]


async def test_a_worker_that_never_ends_holds_no_key_for_long(screens):
    ada = await opened(screens)
    await ada.press("sn")
    assert "Counted 1" in ada.text
    assert not ada.listener.workers.jobs


async def test_closing_a_page_lets_its_backend_call_finish_and_drops_the_rest(screens, slow_store):
    ada = await opened(screens)
    slow_store.clear()
    ada.send("rq")
    await ada.until(lambda: "Quick match" in ada.text and not ada.listener.settler.holding)
    assert ada.session.player.name == "Ada"
    slow_store.set()
    await screens.settle()
    assert ada.session.player.name == "Lovelace"


async def abort_and_leave(screens, client):
    await next(iter(client.session.handles.values())).abort()
    await screens.settle()
    await client.until(lambda: not client.listener.guarding_input)
    await screens.press(client, "q")


async def test_a_page_that_a_worker_opens_too_late_waits_behind_the_match(screens, slow_store):
    ada, grace = await opened(screens), await screens.world.enter("Grace")
    slow_store.clear()
    ada.send("o")
    await ada.until(lambda: any(job.backend_call for job in ada.listener.workers.jobs))
    await screens.world.pair(ada.session, grace)
    slow_store.set()
    await screens.settle()
    assert PLACING in ada.text
    await abort_and_leave(screens, ada)
    assert "Notes" in ada.text


@pytest.mark.parametrize(
    "keys",
    [
        ["v", "o", "Half a name", "down", "down", "right"],
        ["e", "ABC-"],
        ["t", "Half a line"],
        ["c", "down", "down", "right"],
    ],
    ids=["organise", "code", "talk", "computer"],
)
async def test_a_form_that_a_match_interrupts_is_there_afterwards(screens, keys):
    ada, grace = await screens.connect("Ada"), await screens.world.enter("Grace")
    await screens.press(ada, *keys)
    before, form = ada.listener.focused, ada.listener.screen
    await screens.world.pair(ada.session, grace)
    await ada.sees(PLACING)
    await ada.resize(100, 40)
    await abort_and_leave(screens, ada)
    assert (ada.listener.screen, ada.listener.focused) == (form, before)
    assert all(typed in ada.text for typed in keys if typed[0].isupper())
    assert form.size == (100, 40) and form.has_class("-tall")


async def test_a_closed_page_is_whole_for_a_callback_that_waits_on_a_covered_one(screens):
    ada = await opened(screens)
    app, beneath, whole = ada.listener, ada.listener.screen, []
    await screens.press(ada, "o")
    closed = app.screen

    def close_and_cover():
        closed.close()
        beneath.call_after_refresh(lambda: whole.append(bool(vars(closed))))
        beneath.call_later(app.push_screen, Notes())

    # Its timer has then just ticked, and the next tick is a whole frame away.
    app.call(beneath.refresh)
    await asyncio.sleep(0.001)
    app.call(close_and_cover)
    await ada.until(lambda: whole and not vars(closed))
    assert whole == [True]


@pytest.mark.parametrize("covers", [1, 2])
async def test_a_covered_page_may_change_a_widget_and_remove_it(screens, covers):
    ada = await opened(screens)
    app, label = ada.listener, ada.listener.screen.query_one(Label)
    for _ in range(covers):
        app.call(lambda: app.push_screen(Notes()))
        await ada.settle()
    for change in (label.refresh, label.remove):
        app.call(change)
        await ada.settle()
    await ada.press(*["escape"] * covers, "f")
    assert ada.text.split() == ["Not", "here."]


class Stock(SessionPage):
    def compose(self):
        with TabbedContent("List", "Table"):
            yield OptionList("One", "Two")
            yield DataTable(cursor_type="row")

    def on_mount(self):
        self.query_one(DataTable).add_column("Ship")
        self.query_one(DataTable).add_rows([["Sloop"], ["Ketch"]])

    def on_option_list_option_selected(self, event):
        self.notify(f"Chose {event.option.prompt}")

    def on_data_table_row_selected(self, event):
        self.notify(f"Chose row {event.cursor_row}")


async def test_tab_moves_through_stock_widgets_in_the_themes_own_colours(screens):
    ada = await opened(screens, Stock)
    own = {"default", *(each[1:] for each in ada.listener.palette.css_values.values())}
    own |= {colour.rgb for colour in ada.listener.palette.colours.values()}
    for keys, result in (
        (["tab", "down", "enter"], "Chose Two"),
        (["shift+tab", "right", "tab", "down", "enter"], "Chose row 1"),
    ):
        await ada.press(*keys)
        assert result in ada.text
        assert {colour for row in ada.cells for cell in row for colour in cell[1:3]} <= own


async def test_a_page_comes_to_rest_over_one_that_has_changed(screens, monkeypatch):
    ada, rests, settle = await opened(screens), [], settling.settle

    async def noting(*arguments):
        rests.append(await settle(*arguments))
        return rests[-1]

    monkeypatch.setattr(settling, "settle", noting)
    for key in "ao":
        beneath = ada.listener.screen
        await ada.press(key)
        ada.listener.call(beneath.query_one(Label).update, f"Changed by {key}")
        await ada.settle()
        assert (f"Changed by {key}" in ada.text) == (key == "a")
        await ada.press("enter")
    assert rests and all(rests)


@pytest.mark.parametrize("turns", range(0, 24, 3))
async def test_an_app_that_is_cancelled_as_it_closes_makes_no_error(screens, caplog, turns):
    """A server that is stopping cancels the visits that take too long."""
    ada = await screens.connect("Ada", Client())
    await screens.press(ada, "?")
    screens.clients.remove(ada)
    others = {task for task in asyncio.all_tasks() if "pump" in task.get_name()}
    ada.session.end("The server is stopping.")
    for _ in range(turns):
        await asyncio.sleep(0)
    ada.task.cancel()
    with suppress(asyncio.CancelledError):
        await ada.task
    results = await asyncio.wait_for(asyncio.gather(*others, return_exceptions=True), 30)
    assert others and not any(isinstance(each, Exception) for each in results)
    assert not [record for record in caplog.records if record.levelname == "ERROR"]
    assert ada.output.endswith(b"\x1b[?25h")
