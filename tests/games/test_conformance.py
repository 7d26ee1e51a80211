"""What every game must do, under every option. The example of docs/programming.md is one."""

from dataclasses import replace
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sonar.rules import Sonar

from sshgame.games import (
    GAMES,
    PUPIL,
    SEATS,
    Illegal,
    LessonRun,
    Malformed,
    Phase,
    RulesError,
    find_game,
)
from sshgame.games.base import PlaceRandom
from tests.support.games import pairwise_variants

ALL_GAMES = {**GAMES, Sonar.name: Sonar()}
VARIANTS = [
    pytest.param(game, options, id="-".join([game.name, *options.values()]))
    for game in ALL_GAMES.values()
    for options in pairwise_variants(game)
]


def random_match(game, options, random):
    """Every state, and the log that led to them."""
    states, log = [game.start(options)], []
    while seats := game.to_move(states[-1]):
        seat = random.choice(seats)
        move = game.random_move(game.view(states[-1], seat), random)
        log.append((seat, game.format(move)))
        states.append(game.apply(states[-1], seat, move))
        assert len(log) < 5000
    return states, log


def replay(game, options, log):
    states = [game.start(options)]
    for seat, text in log:
        states.append(game.apply(states[-1], seat, game.parse(text)))
    return states


def other_setups(game, options, seat, text, random):
    """Legal set-ups that differ from this one in one or two ships."""
    while True:
        verb, *ships = text.split()
        a, b = random.randrange(len(ships)), random.randrange(len(ships))
        if "=" in text:
            (square_a, value_a), (square_b, value_b) = ships[a].split("="), ships[b].split("=")
            ships[a], ships[b] = f"{square_a}={value_b}", f"{square_b}={value_a}"
        else:
            ships[a] = game.format(game.random_setup(options, seat, random)).split()[1 + a]
        other = " ".join([verb, *ships])
        try:
            game.apply(game.start(options), seat, game.parse(other))
        except Illegal:
            continue
        if other != text:
            yield other


@pytest.mark.parametrize(("game", "options"), VARIANTS)
@pytest.mark.parametrize("seed", range(3))
def test_a_match_ends_and_replays_from_its_notation(game, options, seed):
    states, log = random_match(game, options, Random(seed))
    assert [game.outcome(state) is not None for state in states] == [False] * len(log) + [True]
    assert replay(game, options, log) == states
    turns = [game.turn(state) for state in states]
    assert turns[:3] == [0, 0, 1]
    assert turns == sorted(turns)
    end = game.view(states[-1], None)
    assert end.phase is Phase.OVER
    assert end.setups == tuple(text for _, text in sorted(log[:2]))


@pytest.mark.parametrize(("game", "options"), VARIANTS)
@pytest.mark.parametrize("hidden", SEATS)
def test_another_hidden_setup_with_the_same_answers_looks_the_same(game, options, hidden):
    random = Random(hidden)
    states, log = random_match(game, options, random)
    at = next(index for index, (seat, _) in enumerate(log) if seat == hidden)
    others = other_setups(game, options, hidden, log[at][1], random)
    compared = 0
    for _ in range(12):
        state = states[0]
        for index, (seat, text) in enumerate(log[:60]):
            try:
                state = game.apply(state, seat, game.parse(next(others) if index == at else text))
            except Illegal:
                break
            original = states[index + 1]
            if game.view(state, None).events != game.view(original, None).events:
                break
            if game.outcome(state):
                break
            for viewer in (1 - hidden, None):
                # repr also catches a secret in the order of a mapping.
                assert repr(game.view(state, viewer)) == repr(game.view(original, viewer))
            compared += game.turn(state) > 1
    assert compared >= 5


@pytest.mark.parametrize(("game", "options"), VARIANTS)
def test_a_seat_that_is_not_waited_for_cannot_act(game, options):
    states, log = random_match(game, options, Random(5))
    for state, (seat, text) in zip(states[1:], log, strict=True):
        if seat not in game.to_move(state):
            with pytest.raises(Illegal):
                game.apply(state, seat, game.parse(text))


@pytest.mark.parametrize(("game", "options"), VARIANTS)
def test_notation_is_read_as_people_type_it(game, options):
    for _, text in random_match(game, options, Random(6))[1][:30]:
        loose = text.swapcase().replace(" ", " ,\t ").replace("-", " - ").replace("=", " = ")
        assert game.parse(f"\ufeff  {loose} \r\n") == game.parse(text)


@pytest.mark.parametrize("game", ALL_GAMES.values(), ids=ALL_GAMES)
def test_chance_is_settled_before_a_move_is_logged(game):
    options = game.variants()[0]
    move = game.parse(" Place, RANDOM")
    assert move == PlaceRandom()
    seeds = (0, 1, 2, 3, 5)
    texts = {game.format(game.resolve(options, 1, move, Random(seed))) for seed in seeds}
    assert len(texts) == 5
    for text in texts:
        assert game.view(game.apply(game.start(options), 1, game.parse(text)), 1).setups[1] == text


WORDS = ["place", "fire", "move", "attack", "random", "A1", "c3", "C4", "J10", "K11", "A0", "-"]
WORDS += ["=", "10", "A1-E1", "B2=8", ",", "\x00", "\ud800", "٣", "İ", "9" * 30]


@pytest.mark.parametrize("game", ALL_GAMES.values(), ids=ALL_GAMES)
def test_any_text_is_a_move_or_a_clear_error(game):
    states = random_match(game, game.variants()[0], Random(7))[0][:4]

    @settings(max_examples=300)
    @given(st.lists(st.sampled_from(WORDS), max_size=6).map(" ".join) | st.text())
    def check(text):
        for state in states:
            try:
                game.apply(state, 0, game.resolve(state.options, 0, game.parse(text), Random(0)))
            except RulesError as error:
                assert str(error).isascii() and str(error).isprintable()
                assert len(str(error)) < 400

    check()


@pytest.mark.parametrize("game", ALL_GAMES.values(), ids=ALL_GAMES)
def test_a_move_has_a_length_limit(game):
    assert game.parse("place random".ljust(1000)) == PlaceRandom()
    with pytest.raises(Malformed, match="at most 1000"):
        game.parse("place random".ljust(1001))


@pytest.mark.parametrize("game", ALL_GAMES.values(), ids=ALL_GAMES)
def test_revealing_changes_nothing_but_what_is_hidden(game):
    states, log = random_match(game, game.variants()[0], Random(8))
    hidden, shown = game.view(states[5], None), game.view(states[5], None, reveal=True)
    assert hidden.setups == (None, None)
    assert shown.setups == tuple(text for _, text in sorted(log[:2]))
    assert replace(shown, setups=hidden.setups).events == hidden.events


@pytest.mark.parametrize(("game", "options"), VARIANTS)
def test_events_and_views_fit_the_json_types_that_the_game_declares(game, options):
    end = game.view(random_match(game, options, Random(9))[0][-1], None)
    for event in end.events:
        assert msgspec.convert(event.as_json(), game.event_json) == event.as_json()
    assert msgspec.convert(end.extra_json(), game.view_json) == end.extra_json()


@pytest.mark.parametrize(("game", "options"), VARIANTS)
def test_the_ending_is_read_back_and_worded_and_the_figures_keep_their_keys(game, options):
    states, _ = random_match(game, options, Random(10))
    outcome = game.outcome(states[-1])
    assert game.find_reason(outcome.reason.value) is outcome.reason
    sentence = game.describe_outcome(outcome, ["Ada", "Grace"], outcome.winner)
    assert sentence.startswith("A draw" if outcome.winner is None else "You won: ")
    for seat in SEATS:
        first, last = (
            game.figures(game.view(state, None), seat) for state in (states[0], states[-1])
        )
        assert [figure.key for figure in first] == [figure.key for figure in last]
        assert not any(figure.value for figure in first)
        assert any(figure.value for figure in last)


@pytest.mark.parametrize("game", ALL_GAMES.values(), ids=ALL_GAMES)
@pytest.mark.parametrize("seed", range(10))
def test_following_the_lesson_wins_from_any_setup_and_other_moves_are_refused(game, seed):
    run, random = LessonRun.start(game), Random(seed)
    if run.view.phase is Phase.SETUP:
        assert run.advice
        run = run.play(game.format(game.random_move(run.view, random)))
    for step in game.lesson.steps:
        assert run.advice == step.advice
        moves = (game.format(game.random_move(run.view, random)) for _ in range(20))
        with pytest.raises(Illegal, match=f"For this lesson: {step.move}"):
            run.play(next(move for move in moves if move != step.move))
        run = run.play(step.move.swapcase())
        if run.coach_to_move:
            assert run.advice == step.advice
            with pytest.raises(Illegal):
                run.play(step.move)
            run = run.coach_reply()
    assert run.view.outcome.winner == PUPIL
    assert run.advice == game.lesson.conclusion


def test_options_are_read_in_any_case_and_filled_in():
    salvo = find_game(" SALVO ")
    assert salvo.fill_options({" Fleet": "FIVE "}) == {
        "fleet": "five",
        "reports": "ships",
        "touching": "yes",
    }


@pytest.mark.parametrize("options", [{"moves": "any"}, {"fleet": "six"}, {"fleet": ["five"]}])
def test_an_unknown_option_names_the_known_ones(options):
    with pytest.raises(Malformed, match=r"fleet"):
        GAMES["battleship"].fill_options(options)
