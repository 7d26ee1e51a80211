"""Starting a server on each store, running the tours on both, and the rows that come of it."""

import asyncio
import re
import shutil
import sys
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median

import asyncssh
import psycopg

from benchmarks.speed import servers
from benchmarks.speed.everything import stores
from benchmarks.speed.everything.doors import Account
from benchmarks.speed.everything.running import Cost, Visit
from benchmarks.speed.everything.steps import Step, Tour
from benchmarks.speed.everything.tours import GRACE_SECONDS, TOURS, not_run
from benchmarks.speed.report import Row, kb, ms
from sshgame.backend.accounts.browsers import browser_key, new_secret
from sshgame.backend.accounts.queries.players import KeyRow
from sshgame.backend.puzzle.days import grade_for
from sshgame.config import StateFolder
from sshgame.store import Transaction
from sshgame.store.opening import open_store
from sshgame.store.postgres.transaction import WRITE, PostgresTransaction
from tests.support.browser import WebServer
from tests.support.postgres import Postgres
from tests.support.puzzles import answer_to, made_puzzle

RUNS, READERS = 5, 8
MOST_RATIO, MOST_START_UP_RATIO = 2, 3
MOST_PAGE_SECONDS, MOST_PAGE_BYTES = 0.046, 900_000
SETTINGS = {"grace_seconds": GRACE_SECONDS, "local_socket": "play.sock"}

Cast = dict[str, Account]


def row_name(tour: Tour, step: Step) -> str:
    """A confirmation is named after what it confirms."""
    label = step.label
    if label == "yes":
        place = next(place for place, each in enumerate(tour.steps) if each is step)
        label = f"{tour.steps[place - 1].label}, yes"
    return f"{step.user.door}, {tour.name}: {re.sub('[{}]', '', label)}"


def _opens_page(step: Step) -> bool:
    return step.user.door in ("screen", "browser") and step.action == "send" and bool(step.entries)


class Casting:
    """Gives out accounts, so that no run of a tour meets what another has left."""

    def __init__(self) -> None:
        self._accounts: dict[int, Account] = {}

    def cast(self, tour: Tour) -> Cast:
        names = dict.fromkeys(step.user.name for step in tour.steps)
        return {name: Account("", None) if name == "guest" else self._next() for name in names}

    def _next(self) -> Account:
        player_id = stores.FIRST_OF_CAST + len(self._accounts)
        key = asyncssh.generate_private_key("ssh-ed25519")
        self._accounts[player_id] = Account(stores.name_of(player_id), key, new_secret())
        return self._accounts[player_id]

    def store(self, tx: Transaction) -> None:
        """In the big store these accounts exist already, with as long a history as any."""
        for player_id, account in self._accounts.items():
            stores.add_account(tx, player_id)
            browser = browser_key(account.cookie)
            tx.insert("player_keys", KeyRow(browser.fingerprint, player_id, browser.algorithm, 0))
            fingerprint = account.key.get_fingerprint()
            tx.insert("player_keys", KeyRow(fingerprint, player_id, "ssh-ed25519", 0))


class Site:
    """A server and its store."""

    def __init__(self, folder: Path, postgres: Postgres | None) -> None:
        self._postgres = postgres
        self._url = postgres.url() if postgres else ""
        self.server = WebServer(folder, settings=SETTINGS, database=self._url, expect_errors=True)
        self.failed: set[str] = set()
        """The rows that went wrong. The rest of their tours is not run."""
        self.values = {
            "match": stores.MATCH,
            "arena": stores.ARENA,
            "league": stores.LEAGUE,
            "open": stores.OPEN_ARENA,
            "answer": answer_to(made_puzzle(grade_for(stores.today()))).removeprefix("place "),
            "spare_database": "",
        }
        if postgres:
            postgres.query("CREATE DATABASE spare")
            self.values["spare_database"] = f"--database {postgres.url('spare')}"

    async def fill(self, size: stores.Size, casting: Casting, kept: Path | None) -> None:
        path = StateFolder(self.server.state).database
        path.parent.mkdir(parents=True)
        if kept and kept.exists():
            shutil.copy(kept, path)
        else:
            model = await stores.play_model_match(self.server.folder)
            await self._write(partial(stores.fill, size=size, model=model))
            if kept:
                shutil.copy(path, kept.with_suffix(".part")).rename(kept)
        await self._write(casting.store)
        if self._postgres:
            self._postgres.query("VACUUM ANALYZE")

    async def _write(self, work: Callable[[Transaction], None]) -> None:
        store = await open_store(self._url, StateFolder(self.server.state).database)
        if self._postgres:
            # The store would not wait for so long a statement.
            with psycopg.connect(self._url, autocommit=True) as connection:
                tx = PostgresTransaction(psycopg.ClientCursor(connection), WRITE)
                work(tx)
                tx.commit()
        else:
            await store.write(work)
        await store.close()

    def _fail(self, name: str, cause: object) -> None:
        print(f"{name}: {cause}", file=sys.stderr)
        self.failed.add(name)

    def check_log(self) -> None:
        for line in self.server.log().splitlines():
            if "Traceback" in line:
                self._fail("server: its log", line.replace("\\n", "\n"))

    def visit(self, cast: Cast) -> Visit:
        pids = [self.server.pid, *([self._postgres.process.pid] if self._postgres else [])]
        return Visit(self.server, pids, cast, self.values)

    async def time(self, tour: Tour, casts: Sequence[Cast]) -> dict[str, Cost]:
        """Return each step's median."""
        costs = defaultdict(list)
        for cast in casts:
            visit = self.visit(cast)
            try:
                for step in tour.steps:
                    cost = await visit.take(step)
                    if step.user.timed:
                        costs[row_name(tour, step)].append(cost)
            except TimeoutError as error:
                self._fail(row_name(tour, step), error)
                break
            finally:
                await visit.close()
        return {name: Cost(*map(median, zip(*each, strict=True))) for name, each in costs.items()}

    async def weigh(self, readings: Sequence[tuple[Tour, list[Cast]]]) -> dict[str, float]:
        """Return the memory that each page adds for a reader.

        It needs a new server, and nobody leaves, or the next page would reuse what was freed.
        """
        self.server.stop()
        self.server.start()
        memory, sizes, visits = servers.Running(self.server.pid, 0).memory, {}, []
        for tour, casts in readings:
            first, *others = map(self.visit, casts)
            visits += [first, *others]
            for step in tour.steps:
                # The first reader also fills the caches that all share.
                try:
                    await first.take(step)
                    before = memory()
                    await asyncio.gather(*(visit.take(step) for visit in others))
                except TimeoutError as error:
                    self._fail(row_name(tour, step), error)
                    break
                if _opens_page(step):
                    sizes[row_name(tour, step)] = (memory() - before) / len(others)
        for visit in visits:
            await visit.close()
        return sizes


async def everything(
    only: str = "", *, keep: Path | None = None, postgres: bool = False, runs: int = RUNS
) -> AsyncIterator[Row]:
    if missing := not_run():
        raise SystemExit(f"No tour in tours.py runs these: {', '.join(missing)}")
    tours = [
        tour
        for tour in TOURS
        if any(step.user.timed and re.search(only, row_name(tour, step)) for step in tour.steps)
    ]
    casting = Casting()
    timings = [
        (tour, [casting.cast(tour) for _ in range(min(runs, tour.most_runs))]) for tour in tours
    ]
    readings = [
        (tour, [casting.cast(tour) for _ in range(READERS + 1)])
        for tour in tours
        if tour.weighed and not postgres
    ]
    with servers.scratch() as folder, ExitStack() as stack:
        empty, big = (
            Site(folder / name, stack.enter_context(Postgres()) if postgres else None)
            for name in ("empty", "big")
        )
        # What is stored of the puzzle and the talk holds for one day.
        kept = keep / f"big-{stores.today()}.db" if keep and not postgres else None
        await empty.fill(stores.EMPTY, casting, None)
        await big.fill(stores.BIG, casting, kept)
        costs = {}
        for site in (empty, big):
            stack.enter_context(site.server)
        started = [Cost(servers.Running(site.server.pid, 0).cpu(), 0, 0) for site in (empty, big)]
        costs["server: starting"] = tuple(started)
        for tour, casts in timings:
            on_empty, on_big = await asyncio.gather(empty.time(tour, casts), big.time(tour, casts))
            costs |= {name: (on_empty[name], on_big[name]) for name in on_big if name in on_empty}
        sizes = await big.weigh(readings) if readings else {}
        for site in (empty, big):
            site.check_log()
    for name in sorted(empty.failed | big.failed):
        yield Row(name, "It failed, as is told above", met=False)
    pages = {row_name(tour, step) for tour in tours for step in tour.steps if _opens_page(step)}
    for name in sorted(costs, key=lambda name: -costs[name][1].cpu):
        if re.search(only, name):
            yield _row(name, *costs[name], sizes.get(name), page=name in pages)
    for row in _start_up({name: on_big for name, (_, on_big) in costs.items()}):
        yield row


def _row(name: str, empty: Cost, big: Cost, size: float | None, *, page: bool) -> Row:
    ratio = big.cpu / empty.cpu
    elsewhere = f" and {ms(big.elsewhere)} in other processes" if big.elsewhere else ""
    result = f"{ms(big.server)}{elsewhere}, {ratio:.2f}x the empty store's {ms(empty.cpu)}"
    if big.received > MOST_RATIO * empty.received:
        result += f", for {big.received:,.0f} bytes against {empty.received:,.0f}"
    target, met = f"≤ {MOST_RATIO}x", ratio <= MOST_RATIO
    if page:
        target += f", {MOST_PAGE_SECONDS * 1000:.0f} ms"
        met &= big.server <= MOST_PAGE_SECONDS
    if size is not None:
        result, target = f"{result}; {kb(size)}", f"{target}, {kb(MOST_PAGE_BYTES)}"
        met &= size <= MOST_PAGE_BYTES
    return Row(name, result, target, met)


def _start_up(costs: dict[str, Cost]) -> Iterator[Row]:
    own = {
        name.partition(": ")[2]: cost.elsewhere
        for name, cost in costs.items()
        if "start-up" in name
    }
    if own:
        (_, reference), *others = own.items()
        for command, seconds in others:
            ratio = seconds / reference
            result = f"{ms(seconds)}, {ratio:.2f}x the {ms(reference)} of `sshgame play status`"
            target = f"≤ {MOST_START_UP_RATIO}x"
            yield Row(f"`sshgame {command}`", result, target, ratio <= MOST_START_UP_RATIO)
