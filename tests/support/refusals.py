from contextlib import contextmanager

import pytest

from sshgame.backend.core.errors import Refusal


@contextmanager
def refused(code, words=None):
    with pytest.raises(Refusal, match=words) as caught:
        yield
    assert caught.value.code == code
