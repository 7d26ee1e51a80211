"""A review's decisions: a small board for the chosen one, with its answer kept back."""

from typing import Any

from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widgets import Static

from sshgame.backend.history.practice import Practice
from sshgame.tui.drawing import ACCENT, DIM, STRONG, TEXT, Canvas, Line
from sshgame.tui.games.base import GameReplay
from sshgame.tui.widgets import DrawnWidget, to_content

_ASK = "What was better? Press a to be told."


class DecisionBoard(DrawnWidget):
    def __init__(self, game_replay: GameReplay[Any, Any]) -> None:
        super().__init__()
        self._game_replay = game_replay
        self.practice: Practice | None = None
        self.styles.width, self.styles.height = game_replay.decision_size

    def draw(self, canvas: Canvas) -> None:
        if practice := self.practice:
            view, decision = practice.view, practice.decision
            self._game_replay.draw_decision(canvas, view, decision, answered=practice.answered)


class Decisions(HorizontalGroup):
    def __init__(self, game_replay: GameReplay[Any, Any]) -> None:
        super().__init__()
        self._study = game_replay.study
        self._board, self._text = DecisionBoard(game_replay), Static()
        self._by_seat: dict[int, list[Practice]] = {}
        self._chosen = 0

    def compose(self) -> ComposeResult:
        yield self._board
        yield self._text

    @property
    def practices(self) -> list[Practice]:
        """This side's. They are kept, since each knows whether it has been answered."""
        study, review = self._study, self._study.review
        if review and study.seat not in self._by_seat:
            made = [Practice(study.replay, review, decision) for decision in review.decisions]
            self._by_seat[study.seat] = made
        return self._by_seat.get(study.seat, [])

    @property
    def chosen(self) -> Practice | None:
        return self._board.practice

    def step(self, step: int) -> None:
        self.choose(self._chosen + step)

    def choose(self, index: int) -> None:
        practices = self.practices
        self._chosen = index % len(practices) if practices else 0
        self._board.practice = practices[self._chosen] if practices else None
        self.display = bool(practices)
        lines: list[Line] = []
        for number, practice in enumerate(practices, 1):
            if practice is not self.chosen:
                lines.append([(f" {number} {practice.question}", DIM)])
                continue
            lines.append([(f"▸{number} ", ACCENT), (practice.question, STRONG)])
            lines.append([(practice.answer if practice.answered else _ASK, TEXT)])
        self._text.update(Content("\n").join(map(to_content, lines)))
        self._board.refresh()
