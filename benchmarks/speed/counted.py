"""`sshgame`, which on SIGUSR1 also prints how many Textual apps are still in memory."""

import gc
import signal

from textual.app import App

from sshgame.cli import main


def count_apps(*_: object) -> None:
    gc.collect()
    print(f"apps={sum(isinstance(each, App) for each in gc.get_objects())}", flush=True)


if __name__ == "__main__":
    signal.signal(signal.SIGUSR1, count_apps)
    main()
