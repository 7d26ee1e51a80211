"""The limit on the log lines that one address can cause."""

import logging

from sshgame.backend.core.context import Context
from sshgame.backend.core.quotas import Per, Quota, Rate
from sshgame.backend.core.work.owner import WorkOwner
from sshgame.durations import MINUTE

log = logging.getLogger(__name__)

LOG_LINES = Quota("log lines", (Rate(600, 10 * MINUTE, Per.ADDRESS),))
"""For each level, so that a flood of visits hides no refusal from fail2ban."""
LIMIT_WARNINGS = Quota("warnings of the limit", (Rate(1, 10 * MINUTE, Per.ADDRESS),))

LIMITED = "log_limited"
NOTICES = "notices"
"""These name no address, and all share one quota."""


def may_log(context: Context, record: logging.LogRecord) -> bool:
    """A filter for the log's writer. The metrics and `admin events` still get every line."""
    address = NOTICES if record.msg == "notice" else getattr(record, "fields", {}).get("address")
    if address is None or record.msg == LIMITED:
        return True
    owner = WorkOwner.of(address, 0, 0, context.settings.limits)
    if context.quotas.take(LOG_LINES, owner, record.levelno):
        return True
    if context.quotas.take(LIMIT_WARNINGS, owner):
        log.warning(LIMITED, extra={"fields": {"address": address}})
    return False
