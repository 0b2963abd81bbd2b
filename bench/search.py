"""Times the search of boards beside igsolve, checks that they agree, and prints the tables of docs/performance.md.

    python3 bench/search.py [OLD]

It builds grundy, and installs igsolve 0.1.2 for this processor under target/. igsolve is GPL, and is only run. With
OLD, another build of grundy, that is timed on the strip too. Run nothing else meanwhile.
"""

import argparse
import json
import statistics
import subprocess
import time
from typing import NamedTuple

from run import GRUNDY, ROOT, header, peak_mib, peer, row

ROUNDS = 3
"""Each time is the median of this many. The programs take turns, since a shared host's speed drifts."""


class Race(NamedTuple):
    game: str
    position: str
    igsolve_arguments: str
    """Its fastest settings for this board."""


class Run(NamedTuple):
    seconds: float
    printed: str


RACES = [
    Race("cram", "5x7", "--tt hash-map cram -r 7 -c 5"),
    Race("cram", "3x15", "--tt hash-map cram -r 3 -c 15"),
    Race("cram", "5x8", "--tt hash-map cram -r 5 -c 8"),
    Race("cram", "4x11", "--tt hash-map cram -r 4 -c 11"),
    Race("chomp", "12x12", "-m def chomp-sl -r 12 -c 12"),
]

STRIP = (str(ROOT / "examples/clobber.toml"), "(XO){200}")

OTHERS = [
    STRIP,
    ("nogo", "1x20"),
    ("nogo", "3x5"),
    ("clobber", "(XOXOX/OXOXO/){2}"),
    (str(ROOT / "examples/queens.toml"), "11x11"),
    ("node-kayles", "queens:11x11"),
    ("node-kayles", "grid:3x20"),
    ("arc-kayles", "grid:5x7"),
]


def value_only(game: str, position: str, threads: int, grundy: str = GRUNDY) -> list[str]:
    limits = ["--max-moves", "0", "--max-positions", "1e12", "--threads", str(threads)]
    return [grundy, "solve", game, position, "--json", *limits]


def run(command: list[str]) -> Run:
    start = time.perf_counter()
    printed = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    return Run(time.perf_counter() - start, printed)


def by_turns(*commands: list[str]) -> list[Run]:
    """The median run of each command."""
    rounds = [[run(command) for command in commands] for _ in range(ROUNDS)]
    return [sorted(runs)[ROUNDS // 2] for runs in zip(*rounds, strict=True)]


def agreed_value(runs: list[Run]) -> int:
    values = {int(json.loads(each.printed)["value"]) for each in runs}
    if len(values) > 1:
        raise SystemExit(f"the values differ: {values}")
    return values.pop()


def races() -> None:
    igsolve = peer("igsolve", "0.1.2")
    header("Game", "Position", "Value", "igsolve", "1 thread", "2 threads", "Peak memory")
    ratios = []
    for race in RACES:
        commands = [value_only(race.game, race.position, threads) for threads in (1, 2)]
        theirs, *ours = by_turns([igsolve, *race.igsolve_arguments.split()], *commands)
        value = agreed_value(ours)
        if f"Nimber of initial position: {value}\n" not in theirs.printed:
            raise SystemExit(f"{race.game} {race.position}: the value differs from igsolve's")
        ratios.append([theirs.seconds / each.seconds for each in ours])
        times = [f"{each.seconds:.2f} s, {theirs.seconds / each.seconds:.1f}x" for each in ours]
        row(race.game, race.position, value, f"{theirs.seconds:.2f} s", *times, peak_mib(*commands[-1]))
    means = [f"{statistics.geometric_mean(each):.1f}x" for each in zip(*ratios, strict=True)]
    row("Geometric mean", "", "", "", *means, "")


def others() -> None:
    header("Game", "Position", "Value", "1 thread", "2 threads")
    for game, position in OTHERS:
        runs = by_turns(*(value_only(game, position, threads) for threads in (1, 2)))
        name = game.removeprefix(f"{ROOT}/")
        row(name, f"`{position}`", agreed_value(runs), *(f"{each.seconds:.2f} s" for each in runs))


def beside(old: str) -> None:
    before, now = runs = by_turns(value_only(*STRIP, 2, old), value_only(*STRIP, 2))
    header("Position", "Value", "Old", "New")
    ratio = before.seconds / now.seconds
    row(f"`{STRIP[1]}`", agreed_value(runs), f"{before.seconds:.1f} s", f"{now.seconds:.2f} s, {ratio:.0f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("old", metavar="OLD", nargs="?")
    args = parser.parse_args()
    subprocess.run(["cargo", "build", "--release", "--quiet"], check=True, cwd=ROOT)
    races()
    others()
    if args.old:
        beside(args.old)


if __name__ == "__main__":
    main()
