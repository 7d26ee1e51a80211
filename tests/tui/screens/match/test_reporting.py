"""Reporting from a match and from a profile, and the operator's code at the lobby's prompt."""

from sshgame.backend.operator import Operator

MARKUP = "[bold [/ [@click=app.quit]x[/]"


async def test_the_menu_reports_the_opponent_and_keeps_a_refused_reason(duel):
    first, second = await duel.battle()
    name = second.session.player.name
    await duel.press(first, "escape", "p")
    await first.sees(f"Report {name}")
    await duel.press(first, MARKUP, "enter")
    await first.sees("Your report has gone to the operator.")
    await duel.press(first, "escape", "p", "And again", "enter")
    await first.sees("has your report")
    assert "And again" in first.text
    (report,) = await Operator(duel.screens.world.backend).reports()
    assert (report["player"], report["reason"]) == (name, MARKUP)
    assert duel.view().events == ()


async def test_a_profile_reports_and_a_recovery_code_links(screens):
    operator = Operator(screens.world.backend)
    await screens.world.enter("Grace")
    ada = await screens.connect("Ada")
    await screens.press(ada, "b", "f", "grace", "enter", "p", "Rude name", "enter")
    await ada.sees("Your report has gone to the operator.")
    assert [each["reason"] for each in await operator.reports()] == ["Rude name"]
    code = (await operator.recover("Grace"))["code"]
    await screens.press(ada, "escape", "escape", "e", code, "enter", "y")
    await ada.sees("Both keys now open Grace.")
