from sshgame.tui.drawing import BAD, GOOD, Canvas
from sshgame.tui.widgets.charts import draw_balance, draw_race


def test_a_race_draws_a_line_that_rises_and_falls():
    canvas = Canvas(7, 3)
    draw_race(canvas, canvas.region, [0] * 5, [1, 1, 3, 3, 0], 3, [])
    assert canvas.rows == ["3   ╭─╮", "  ──╯ │", "0     ╰"]


def test_a_lead_stands_on_the_axis_and_a_deficit_hangs_from_it():
    canvas = Canvas(7, 3)
    draw_balance(canvas, canvas.region, [0, 4, -2, -4], [2], GOOD, BAD)
    assert canvas.rows == ["+4  █  ", "   ──◉─", "-4   ▀█"]
