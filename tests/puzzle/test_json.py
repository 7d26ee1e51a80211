from tests.support.line_clients import Bot
from tests.support.puzzles import WRONG_FLEET, solutions


async def test_a_program_solves_the_puzzle_and_is_never_sent_the_answer(club):
    bot = await club.connect(Bot, "ada")
    puzzle = await bot.ask("daily")
    assert (puzzle["date"], puzzle["fleet"], puzzle["solved"]) == ("2027-01-15", "classic", False)
    (answer,) = solutions(puzzle["rounds"])
    assert (await bot.ask("solve", move=WRONG_FLEET))["correct"] is False
    assert (await bot.ask("solve", move=answer, date="2027-01-14"))["correct"] is False
    assert (await bot.ask("times"))["times"] == []
    assert not any(ship.encode() in bot.output for ship in answer.split()[1:])

    assert len((await bot.ask("hint"))["hints"]) == 1
    backwards = ["-".join(reversed(ship.split("-"))) for ship in answer.lower().split()[1:]]
    solved = await bot.ask("solve", move=f" PLACE,{', '.join(backwards)} ")
    assert (solved["correct"], solved["seconds"], solved["streak"]) == (True, 120, 1)
    assert (await bot.ask("times"))["times"] == [
        {"name": "ada", "bot": True, "rank": 1, "seconds": 120, "hints": 1, "wrong_answers": 1}
    ]
    assert (await bot.ask("daily", date="2027-01-16"))["code"] == "not_found"
    assert (await bot.ask("solve", move="place random"))["code"] == "malformed"
