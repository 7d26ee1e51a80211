"""A proxy to a test's own PostgreSQL that can lose the answer to a commit."""

import asyncio
import re
from contextlib import asynccontextmanager, closing, suppress


class LossyProxy:
    def __init__(self, postgres):
        self._postgres = postgres
        self.loses_next_commit = False

    @asynccontextmanager
    async def to(self, url):
        """Yield a URL that reaches the same database through this line."""
        with closing(await asyncio.start_server(self._relay, "127.0.0.1", 0)) as server:
            port = server.sockets[0].getsockname()[1]
            yield f"{url.partition('?')[0]}?host=127.0.0.1&port={port}&sslmode=disable"

    async def _relay(self, from_client, to_client):
        path = self._postgres.folder / ".s.PGSQL.5432"
        from_database, to_database = await asyncio.open_unix_connection(path)
        doomed = False

        async def ask():
            nonlocal doomed
            writing = False
            with closing(to_database):
                while data := await from_client.read(65536):
                    if b"BEGIN" in data:
                        writing = b"READ ONLY" not in data
                    if writing and self.loses_next_commit and re.search(rb"COMMIT\b", data):
                        doomed, self.loses_next_commit = True, False
                    to_database.write(data)

        async def answer():
            with closing(to_client):
                while (data := await from_database.read(65536)) and not doomed:
                    to_client.write(data)

        with suppress(OSError, asyncio.CancelledError):
            await asyncio.gather(ask(), answer())
