import json
from datetime import UTC

import pytest
from msgspec.structs import replace

from sshgame.backend.competition import lifecycle
from sshgame.backend.competition.competitions import Competitions
from sshgame.backend.competition.recurring import check_recurring, read_recurring
from sshgame.backend.competition.start import question_about, read_start
from sshgame.backend.competition.terms import read_terms
from sshgame.backend.core.errors import Refusal
from sshgame.backend.operator import Operator
from sshgame.config import Settings, SettingsError, load_settings
from sshgame.dates import timestamp
from sshgame.durations import DAY
from tests.support.backend import until
from tests.support.competitions import begin, lose, organise, playing

NOW = 1_800_000_000
"""Friday 15 January 2027, 08:00 UTC, as in a `World`."""


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("now", "2027-01-15T08:00:00Z"),
        (" In  2 H ", "2027-01-15T10:00:00Z"),
        ("12:30 utc", "2027-01-15T12:30:00Z"),
        ("7:00", "2027-01-16T07:00:00Z"),
        ("2027-01-20 12:30", "2027-01-20T12:30:00Z"),
        ("2027-01-20T12:30:00+01:00", "2027-01-20T11:30:00Z"),
        (NOW + 60.0, "2027-01-15T08:01:00Z"),
        ("", None),
    ],
)
def test_a_start_is_read_in_any_of_its_forms(typed, meant):
    assert timestamp(read_start(typed, NOW)) == meant


def test_of_two_meanings_the_one_that_has_passed_is_not_offered():
    question = question_about("today 7", NOW, UTC)
    assert [timestamp(each) for each in question.choices.values()] == ["2027-01-15T19:00:00Z"]


@pytest.mark.parametrize("typed", ["soon", "25:00", "0001-01-01", "61 days", 1e300, float("nan")])
def test_a_start_that_cannot_be_is_refused(typed):
    with pytest.raises(Refusal):
        read_start(typed, NOW)


@pytest.mark.parametrize(
    ("typed", "clock", "minutes"),
    [
        ("arena salvo 3+2 45m", "3+2", 45),
        ("arena 1h salvo 3+2", "3+2", 60),
        ("Arena  salvo for 1.5H 3 + 2 fleet=five", "3+2", 90),
        ("arena salvo for 1 hour 30 min 3+2", "3+2", 90),
        ("league salvo 3d", "3d", None),
        ("league salvo 3 days", "3d", None),
    ],
)
def test_terms_read_alike_typed_and_in_the_settings(typed, clock, minutes):
    terms = read_terms(Settings(), f"{typed} named In 5 min")
    assert (str(terms.config.clock), terms.minutes, terms.name) == (clock, minutes, "In 5 min")
    assert read_recurring(Settings(), f"fri 12:30 {typed} named In 5 min").terms == terms


@pytest.mark.parametrize(
    "start",
    [
        "in 2 days",
        "in 1.5h",
        "at 12:30",
        "at 2027-01-20 12:30 utc",
        "at 2027-01-20t12:30:00z",
        "at 2027-01-20 12:30+01:00",
        "on 2027-01-20 9 am",
        "fri 12:30",
        "fri at 3",
        "fri",
        "tomorrow 9am",
        "1pm on friday",
        "12:30 europe/berlin",
        "fri 12:30 berlin",
        "fri 12:30 são paulo",
        "12:30 cet",
        "12:30 utc+2",
        "tomorrow 9 a.m.",
        "2027-01-20t12:30:00+01:00",
    ],
)
def test_a_start_leaves_the_clock_that_follows_it(start):
    for clock in ("3d", "3+2"):
        terms = read_terms(Settings(), f"league {start} {clock}")
        assert (terms.start, str(terms.config.clock)) == (start, clock)


@pytest.mark.parametrize(
    ("typed", "name"), [('"Tea cup"', "Tea cup"), ("“Tea” ", "Tea"), ('"A" or "B"', '"A" or "B"')]
)
def test_quotes_round_a_name_are_not_part_of_it(typed, name):
    assert read_terms(Settings(), f"arena named {typed}").name == name


async def test_bad_terms_and_limits_are_refused_with_their_cause(world, ada):
    for terms, cause in [
        ({"name": "\u200b "}, "1 to 40 characters"),
        ({"name": "x" * 41}, "1 to 40 characters"),
        ({"clock": "3d"}, "live clock"),
        ({"minutes": 721}, "0.1 to 720 minutes"),
        ({"format": "league", "start": "now"}, "before anyone has entered"),
    ]:
        with pytest.raises(Refusal, match=cause):
            await organise(ada, **terms)
    with pytest.raises(Refusal, match="Only an account"):
        await organise(await world.enter())
    for _ in range(3):
        code = await organise(ada, name="a\x1b[2J\nb")
    assert (await ada.use(Competitions).find(code)).summary.name == "a?[2J b"
    with pytest.raises(Refusal, match="3 competitions at a time"):
        await organise(ada)


@pytest.mark.parametrize(
    ("entry", "start"),
    [
        ("fri 12:30 arena salvo named A", "2027-01-15T12:30:00Z"),
        ("FRI 8:00 Arena salvo 3+2 fleet=five 30min bots named A named B", "2027-01-22T08:00:00Z"),
        ("weekdays 07:00 arena salvo named A", "2027-01-18T07:00:00Z"),
        ("daily 12:30 Europe/Paris arena salvo named A", "2027-01-15T11:30:00Z"),
        ("monthly 9:00 league flagship 3d unrated named A", "2027-02-01T09:00:00Z"),
    ],
)
def test_a_recurring_one_knows_its_next_start(entry, start):
    assert timestamp(read_recurring(Settings(), entry).next_start(NOW)) == start


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("friday arena", "Write it like"),
        ("fri 12:30 arena chess named A", "chess"),
        ("fri 12:30 Mars/Olympus arena salvo named A", "time zone"),
        ("fri 12:30 arena salvo quick named A", "'quick' is not a game, a clock"),
        ("fri 12:30 arena salvo in 5 min", "time comes first"),
    ],
)
def test_a_wrong_recurring_one_is_an_error_in_the_settings(entry, cause):
    variable = f"daily 9:00 arena salvo named A; {entry}"
    with pytest.raises(SettingsError, match=cause):
        check_recurring(load_settings(None, {}, {"SSHGAME_COMPETITIONS": variable}))


async def test_a_recurring_one_is_made_once_even_if_cancelled(world):
    operator = Operator(world.backend)
    entry = "daily 12:30 arena salvo named Lunch"
    world.backend.settings = replace(world.settings, competitions=(entry,))
    await world.wait(1)
    (today,) = await operator.competitions()
    await operator.cancel_competition(today["code"])
    await world.wait(100)
    assert await operator.competitions() == []
    await world.wait(DAY / 2)
    assert [each["starts"] for each in await operator.competitions()] == ["2027-01-16T12:30:00Z"]


async def test_a_cancelled_recurring_one_outlasts_a_short_retention(world):
    operator = Operator(world.backend)
    entry = "thu 12:30 league salvo 3d named Weekly"
    world.backend.settings = replace(world.settings, competitions=(entry,), keep_matches_days=1)
    await world.wait(1)
    (coming,) = await operator.competitions()
    await operator.cancel_competition(coming["code"])
    await world.wait(2 * DAY)
    await world.wait(100)
    assert await operator.competitions() == []


async def won_by_bob(world, ada, bob):
    code = await begin(world, [ada, bob], name="Secret words", minutes=1)
    await world.play(playing(ada) + playing(bob), 4)
    await lose(world, ada)
    await world.wait(60)
    return code


async def test_erasure_takes_the_name_that_an_organiser_gave(world, ada, bob):
    code = await won_by_bob(world, ada, bob)
    waiting = await organise(ada, name="Secret too")
    assert "Secret words" in json.dumps(await ada.account.data())
    await ada.account.delete()
    await world.settle()
    assert "Secret" not in json.dumps(await bob.account.data())
    assert not await world.backend.read(
        lambda tx: tx.rows("SELECT * FROM talk WHERE text LIKE ?", "%Secret%")
    )
    assert (await bob.use(Competitions).find(code)).standings[1].player.name == "Former player"
    assert (await bob.use(Competitions).find(waiting)).summary.cancelled


async def test_a_trophy_outlasts_retention_and_follows_a_link(world, ada, bob):
    code = await won_by_bob(world, ada, bob)
    await world.wait(600)
    await world.wait(600)
    await bob.account.link(await ada.account.new_link_code())
    world.backend.settings = replace(world.settings, keep_matches_days=1)
    await world.wait(2 * DAY)
    with pytest.raises(Refusal, match="No competition"):
        await bob.use(Competitions).find(code)
    assert [trophy.place for trophy in (await bob.history.profile("ada")).trophies] == [1]


async def test_one_address_leaves_room_for_others_and_the_operator_comes_first(world):
    entry = "daily 23:00 arena salvo named The operator's"
    world.backend.settings = replace(world.settings, competitions=(entry,))
    refusals = set()
    for number in range(34):
        session = await world.enter(f"p{number}x", address="203.0.113.7")
        for _ in range(3):
            try:
                await organise(session, start="in 1 h")
            except Refusal as refusal:
                refusals.add(str(refusal))
    assert refusals == {"Too many competitions are from your address."}
    await organise(await world.enter("other", address="198.51.100.1"), name="Another's")
    await world.wait(1)
    names = [each.name for each in await (await world.enter()).use(Competitions).listing()]
    assert names[0] == "The operator's" and "Another's" in names


async def test_right_codes_are_never_counted_as_wrong_guesses(world, ada):
    code = await organise(ada)
    visitor = await world.enter("cy", address="203.0.113.7")
    most = world.settings.limits.wrong_codes_per_minute
    for _ in range(most + 1):
        await visitor.use(Competitions).find(code)
        with pytest.raises(Refusal, match="Only its organiser"):
            await visitor.use(Competitions).start(code)
    for _ in range(most):
        with pytest.raises(Refusal, match="No competition"):
            await visitor.use(Competitions).find("AAAA-AAAA")
    with pytest.raises(Refusal, match="Too many wrong codes"):
        await visitor.use(Competitions).find(code)


@pytest.mark.parametrize("way", ["block", "mute", "ban"])
async def test_a_name_is_hidden_wherever_its_organisers_chat_would_be(world, ada, bob, way):
    won = await won_by_bob(world, ada, bob)
    await organise(ada, name="Secret too", start="in 1 h")
    public = bob.use(Competitions).public
    public.listen(lambda: None)
    await until(lambda: public.value)
    if way == "block":
        await next(iter(bob.handles.values())).block()
    else:
        await getattr(Operator(world.backend), way)("ada")
    await world.settle()
    bob = await world.enter("bob")
    assert bob.use(Competitions).public.value == ()
    found = await bob.use(Competitions).find(won)
    assert "Secret" not in repr((found, await bob.use(Competitions).listing()))
    assert [str(each) for each in (await bob.history.profile()).trophies] == ["1st of 2 in Arena"]
    shown = "ada" if way == "mute" else "Hidden player"
    assert (found.summary.organiser, found.standings[1].player.name) == (shown, shown)


async def test_the_organiser_adds_time_and_finishes(world, ada, bob):
    code = await organise(ada, minutes=10)
    with pytest.raises(Refusal, match="has not started"):
        await ada.use(Competitions).finish(code)
    await ada.use(Competitions).extend(code, 5)
    await ada.use(Competitions).start(code)
    await world.wait(14 * 60)
    assert (await ada.use(Competitions).extend(code, 10)).summary.seconds_left() == 11 * 60
    for minutes in (0, -1, 696, float("nan")):
        with pytest.raises(Refusal, match="add up to 695"):
            await ada.use(Competitions).extend(code, minutes)
    for session in (ada, bob):
        await session.use(Competitions).enter(code)
    await world.wait(2 * 60)
    await world.play(playing(ada) + playing(bob), 4)
    await lose(world, ada)
    final = await ada.use(Competitions).finish(code)
    assert [row.player.name for row in final.podium] == ["bob"]
    await lose(world, bob)
    assert (await ada.use(Competitions).find(code)).standings == final.standings
    with pytest.raises(Refusal, match="no set time"):
        await ada.use(Competitions).extend(await organise(ada, "league"), 5)


async def test_a_private_ones_name_is_on_a_trophy_only_for_those_who_took_part(world, ada, bob):
    cy = await world.enter("cy")
    code = await begin(world, [ada, bob], public=False, name="Third floor")
    await world.play(playing(ada) + playing(bob), 4)
    await lose(world, ada)
    await cy.use(Competitions).enter(code)
    await ada.use(Competitions).finish(code)
    viewers = (ada, bob, cy, await world.enter("di"))
    names = [(await each.history.profile("bob")).trophies[0].name for each in viewers]
    assert names == ["Third floor"] * 3 + ["a private arena"]


async def test_a_muted_player_organises_only_private_ones(world, ada):
    await Operator(world.backend).mute("ada")
    await world.settle()
    with pytest.raises(Refusal, match="only private"):
        await organise(ada)
    await organise(ada, public=False)


async def test_a_player_is_in_at_most_ten_at_a_time(world, ada):
    organisers = [await world.enter(f"p{number}x") for number in range(4)]
    *ten, another = [await organise(organisers[number % 4]) for number in range(11)]
    for code in ten:
        await ada.use(Competitions).enter(code)
    with pytest.raises(Refusal, match="10 competitions at a time"):
        await ada.use(Competitions).enter(another)


async def test_a_blocked_player_is_not_offered_the_blockers_match(world, ada, bob):
    cy = await world.enter("cy")
    await world.pair(bob, cy)
    await playing(bob)[0].block()
    await playing(bob)[0].abort()
    code = await begin(world, [ada, bob])
    assert [len((await each.use(Competitions).find(code)).in_play) for each in (ada, cy)] == [1, 0]


async def test_a_code_cannot_pass_for_a_word_or_a_number(ada, monkeypatch):
    drawn = iter(["WHATEVER", "23456789", "WHAT3V3R"])
    monkeypatch.setattr(lifecycle, "new_code", lambda length: next(drawn))
    assert await organise(ada) == "WHAT-3V3R"
