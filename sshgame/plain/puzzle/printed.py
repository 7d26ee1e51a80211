"""What the SSH command `daily` prints."""

from sshgame.backend.session.session import Session
from sshgame.plain.puzzle import words
from sshgame.plain.text.wrapping import wrap_sentences


async def printed_puzzle(session: Session, day: str | None) -> list[str]:
    """It starts the player's time, as any sight of the puzzle does. Raises Refusal."""
    view = await session.puzzles.open(day)
    after = words.progress(view)
    if not view.score.solved:
        after.append(f"To answer, press d in the lobby, or in plain mode type: daily {view.day}")

    def wrapped(*texts: str) -> list[str]:
        return [line for text in texts for line in wrap_sentences(text)]

    return [
        *wrapped(words.heading(view), words.TASK),
        "",
        *words.grid(view.rounds),
        "",
        *wrapped(*words.rounds(view.rounds)),
        "",
        *wrapped(*after),
    ]
