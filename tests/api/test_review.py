import pytest

from tests.support.line_clients import GAME_NAMES, Bot
from tests.support.tui.history import ReviewingPool


async def test_a_finished_match_is_reviewed_for_either_seat(open_club):
    club = await open_club(pool=ReviewingPool())
    first, second = await club.pair(Bot)
    match, stranger = first.handle.id, await club.connect(Bot, "Eve")
    for ours, theirs in (("J10", "A1"), ("J8", "J10")):
        await first.move(f"fire {ours}")
        await second.move(f"fire {theirs}")
    for bot in (second, stranger):
        assert (await bot.ask("review", match=match))["code"] == "forbidden"
    await first.send("resign")

    review = await second.ask("review")
    assert (review["match"], review["seat"], review["skill"]) == (match, 1, None)
    (decision,) = (each for each in review["decisions"] if each["turn"] == 4)
    assert decision["played"] == "fire J10"
    assert decision["better"] in ("fire A2", "fire B1")
    assert decision["why"].startswith("Your hit on A1")
    assert review["luck"] > 0 and len(review["details"]) == 2
    assert await stranger.ask("review", match=f" {match.upper()} ", seat=1) == review
    assert (await stranger.ask("review", match=match))["seat"] == 0
    assert (await second.ask("review", seat=0))["seat"] == 0


@pytest.mark.parametrize("game", GAME_NAMES)
async def test_a_match_called_off_in_set_up_has_an_empty_review(open_club, game):
    club = await open_club(pool=ReviewingPool())
    first, _ = await club.pair(Bot, game, placed=False)
    await first.send("abort")
    review = await first.ask("review")
    assert (review["skill"], review["decisions"], review["details"]) == (None, [], [])
    assert "nothing to review" in review["summary"][0]


async def test_a_review_that_cannot_be_given_says_why(club):
    host, guest, stranger = [await club.connect(Bot, name) for name in ("Ada", "Grace", "Eve")]
    assert (await host.ask("review"))["code"] == "not_found"
    assert (await host.ask("review", match="nothing"))["code"] == "not_found"
    await guest.send("join", code=(await host.ask("host", game="battleship"))["code"])
    await guest.send("abort")
    assert "private" in (await stranger.ask("review", match=host.handle.id))["message"]
    host.heard()
    assert (await host.send("review", seat=2))[0]["code"] == "malformed"
