from types import SimpleNamespace

from hypothesis import given
from hypothesis import strategies as st

from sshgame import fair_queue
from sshgame.fair_queue import FairQueue


def serve(queue, times, seconds=1):
    served = []
    for _ in range(times):
        owner, _ = queue.pop()
        queue.charge(owner, seconds)
        served.append(owner)
    return served


def test_more_accounts_win_an_address_nothing_and_share_what_it_gets():
    queue = FairQueue(half_life=1000)
    for item in range(10):
        for owner in [("crowd", 1), ("crowd", 2), ("crowd", 3), ("alone", 4)]:
            queue.add(owner, item)
    assert sorted(account for _, account in serve(queue, 12)) == [1, 1, 2, 2, 3, 3, *[4] * 6]


def test_use_is_remembered_between_an_owners_items_and_then_fades(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(fair_queue, "time", SimpleNamespace(monotonic=lambda: now[0]))
    queue = FairQueue(half_life=1)
    queue.charge(("busy",), 8)
    queue.add(("busy",), "first to come")
    queue.add(("new",), "last to come")
    assert queue.pop() == (("new",), "last to come")
    now[0] = 2
    assert queue.used(("busy",)) == 2
    now[0] = 60
    assert queue.used(("busy",)) == 0


def test_a_share_depends_on_ones_own_backlog_and_not_on_anothers():
    queue = FairQueue(half_life=1)
    for item in range(9):
        queue.add(("crowd", 1), item)
    assert (queue.share(("alone", 2)), queue.share(("crowd", 1))) == (1 / 2, 1 / 10)


@given(st.lists(st.tuples(st.tuples(st.integers(0, 2), st.integers(0, 2)), st.booleans())))
def test_each_item_comes_out_once_in_its_owners_order_unless_discarded(items):
    queue = FairQueue(half_life=1)
    for number, (owner, _) in enumerate(items):
        queue.add(owner, number)
    for number, (owner, wanted) in enumerate(items):
        if not wanted:
            queue.discard(owner, number)
    popped = list(iter(queue.pop, None))
    kept = [(owner, number) for number, (owner, wanted) in enumerate(items) if wanted]
    assert sorted(popped, key=lambda each: each[0]) == sorted(kept)
    assert not queue
