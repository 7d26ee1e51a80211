import runpy
import subprocess
from email import message_from_bytes, policy
from pathlib import Path

SCRIPT = Path(__file__).parents[2] / "docs" / "example_mail.py"


def test_a_competitions_name_adds_no_header(monkeypatch):
    sent = []
    monkeypatch.setattr(subprocess, "run", lambda argv, input, check: sent.append(input))
    text = "=?utf-8?q?a=0AReply-To:_x@y.example?= has started."
    runpy.run_path(str(SCRIPT))["send"]("ada", text)
    mail = message_from_bytes(sent[0], policy=policy.default)
    assert "Reply-To" not in mail
    assert mail.get_content().startswith(text)
