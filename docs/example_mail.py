"""Mail this machine's users the notices that come while they are away from the game.

    sshgame admin events | python3 example_mail.py

A user asks for it with `touch ~/.sshgame-mail`.
"""

import json
import pwd
import subprocess
import sys
import time
from collections import Counter
from email.message import EmailMessage
from pathlib import Path

MAILS_AN_HOUR = 10


def wants_mail(login: str) -> bool:
    try:
        return (Path(pwd.getpwnam(login).pw_dir) / ".sshgame-mail").exists()
    except (KeyError, OSError):
        return False


def send(login: str, text: str) -> None:
    mail = EmailMessage()
    mail["To"] = login
    # A competition's name could be an encoded word, which would be decoded into further headers.
    mail["Subject"] = text.replace("=?", "= ?")
    mail["Auto-Submitted"] = "auto-generated"
    mail.set_content(f"{text}\n\nTo play, run: sshgame play\n")
    subprocess.run(["sendmail", "-i", "--", login], input=bytes(mail), check=False)


def main() -> None:
    hour, sent = 0, Counter[str]()
    for line in sys.stdin:
        event = json.loads(line)
        if event["event"] != "notice" or not (event["away"] and event["login"]):
            continue
        if hour != (now := int(time.time() // 3600)):
            hour = now
            sent.clear()
        login = event["login"]
        if sent[login] < MAILS_AN_HOUR and wants_mail(login):
            sent[login] += 1
            send(login, event["text"])


if __name__ == "__main__":
    main()
