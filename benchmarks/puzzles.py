"""Make a year of daily puzzles, and check each by a count that shares no code with the generator.

python -m benchmarks.puzzles [DAYS]
"""

import sys
import time
from collections import defaultdict
from datetime import date, timedelta
from statistics import mean, median

from sshgame.backend.puzzle.days import grade_for
from tests.support.puzzles import faults_of, generate, independent_effort

FIRST_DAY = date(2027, 1, 1)


def main(days):
    made, failed = defaultdict(list), False
    for number in range(days):
        day = FIRST_DAY + timedelta(number)
        began = time.process_time()
        puzzle = generate(grade_for(day), seed=day.toordinal())
        seconds = time.process_time() - began
        made[grade_for(day), f"{day:%A}"].append((puzzle, independent_effort(puzzle), seconds))
        if faults := faults_of(puzzle):
            print(f"{day} breaks: {', '.join(faults)}")
            failed = True
    print("| Day | Puzzles | At its grade | Hints | Wrong places | Hits settled ", end="")
    print("| Need a trial | Median | Longest |")
    print("|---" * 9 + "|")
    for (grade, name), rows in sorted(made.items()):
        puzzles, efforts, seconds = zip(*rows, strict=True)
        cells = [
            name,
            len(puzzles),
            sum(puzzle.grade == grade for puzzle in puzzles),
            f"{mean(len(puzzle.hints) for puzzle in puzzles):.1f}",
            f"{mean(effort.wrong_places for effort in efforts):.1f}",
            f"{mean(effort.settled_share for effort in efforts):.0%}",
            sum(effort.needs_trial for effort in efforts),
            f"{median(seconds):.2f} s",
            f"{max(seconds):.2f} s",
        ]
        print(f"| {' | '.join(map(str, cells))} |")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 365))
