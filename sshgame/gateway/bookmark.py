"""Where a player is. A client that waits through a restart keeps this, and hands it back."""

from typing import Annotated

import msgspec

from sshgame.backend.session.session import Session

_Short = Annotated[str, msgspec.Meta(max_length=64)]


class Bookmark(msgspec.Struct, frozen=True):
    """It grants nothing: each part is checked as if the player had typed it."""

    resume_code: _Short | None = None
    playing: _Short | None = None
    watching: _Short | None = None

    @classmethod
    def of(cls, session: Session) -> "Bookmark":
        unfinished = (handle.id for handle in session.handles.values() if handle.view.playing)
        return cls(session.resume_code, next(unfinished, None), next(iter(session.watching), None))
