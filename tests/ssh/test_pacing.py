import pytest

from sshgame.gateway.pacing import READ_BYTES, ReadPacer
from tests.support.backend import until


class Transport:
    reading = True

    def is_closing(self):
        return False

    def pause_reading(self):
        self.reading = False

    def resume_reading(self):
        self.reading = True


@pytest.mark.parametrize(
    ("packets", "size", "stopped"), [(990, 100, False), (1010, 100, True), (1, READ_BYTES, True)]
)
async def test_a_client_that_sends_too_much_is_made_to_wait(packets, size, stopped):
    transport = Transport()
    ReadPacer(transport).charge(packets, size, per_second=1000)
    assert transport.reading != stopped
    await until(lambda: transport.reading)
