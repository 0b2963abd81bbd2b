"""Times two builds of grundy side by side, and fails if their outputs differ.

    python3 bench/compare.py OLD NEW [WORD]

OLD and NEW are the two commands. With WORD, only the cases that hold it are run. The builds take turns, so that a
change in the machine's load falls on both. Run nothing else meanwhile.
"""

import argparse
import random
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from run import GAMES, ROOT, board, header, row

# Each case runs at least this often, and for at least this long, in each build.
FEWEST_RUNS = 5
FEWEST_SECONDS = 2.0

CASES = [
    *(f"table {game} 2^{power} --summary --threads {threads}" for game, power in GAMES.items() for threads in (1, 2)),
    "table 0.007 2^16 --summary --vector-bits 128",
    "table 0.14 2^19 --summary --vector-bits 128",
    "table treblecross 2^17 --summary",
    "table 0.007 2^19 --summary",
    "table 0.143 2^17 --summary",
    "table grundy 2^22 --summary",
    "table 0.167 2^26 --summary",
    "table 0.167 2^26 --summary --store {store}",
    "table 0.F6 5000 --summary",
    "table 0.*! 250 --summary",
    "table sub:squares 1e6 --summary",
    "table sub:primes 2e5 --summary",
    "table sub:1-100000 4e5 --summary",
    "table 0.[7] 3000 --summary",
    "table kayles 1e7 --format bfile",
    "pattern 0.354",
    "pattern 0.9C",
    "pattern allbut:4,9,26,30 --limit 2e5",
    "pattern 0.454 --limit 1e9",
    "survey 0.### --limit 2e4",
    "solve kayles 1e18 --max-moves 2e5",
    "solve lasker 1e18 12345 --max-moves 1e5",
    "solve {examples}/clobber.toml (XO){{80}}",
    "solve treblecross --batch {treblecross} --json",
    "solve kayles --batch {heaps}",
    "judge lightoj1401 {tic_tac_toe}",
    "judge uva10561 {treblecross}",
    "solve treblecross .....",
    "plot treblecross 2^16 -o {store}.png",
]


def write_inputs(scratch: Path) -> dict[str, Path]:
    """The files that the cases name."""
    rng = random.Random(1)
    inputs = {
        "tic_tac_toe": [board(rng, 0.2) for _ in range(10_000)],
        "treblecross": [("X" + "." * rng.randint(2, 40)) * 5 for _ in range(3000)],
        "heaps": [f"{rng.randint(1, 200)} {rng.randint(1, 200)}" for _ in range(30_000)],
    }
    for name, lines in inputs.items():
        (scratch / name).write_text("\n".join(lines) + "\n")
    return {name: scratch / name for name in inputs}


def timed(command: str, case: str, inputs: dict[str, Path]) -> tuple[float, bytes]:
    """The seconds that one run takes, and what it prints."""
    with tempfile.TemporaryDirectory() as fresh:
        arguments = [word.format(store=f"{fresh}/out", examples=ROOT / "examples", **inputs) for word in case.split()]
        start = time.perf_counter()
        printed = subprocess.run([command, *arguments], check=True, stdout=subprocess.PIPE).stdout
        return time.perf_counter() - start, printed


def medians(old: str, new: str, case: str, inputs: dict[str, Path]) -> tuple[float, float]:
    old_times: list[float] = []
    new_times: list[float] = []
    while len(old_times) < FEWEST_RUNS or sum(old_times) < FEWEST_SECONDS:
        old_seconds, old_output = timed(old, case, inputs)
        new_seconds, new_output = timed(new, case, inputs)
        if old_output != new_output:
            raise SystemExit(f"{case}: the outputs differ")
        old_times.append(old_seconds)
        new_times.append(new_seconds)
    return statistics.median(old_times), statistics.median(new_times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("old", metavar="OLD")
    parser.add_argument("new", metavar="NEW")
    parser.add_argument("word", metavar="WORD", nargs="?", default="")
    args = parser.parse_args()
    header("Case", "Old", "New", "New / old")
    ratios = []
    with tempfile.TemporaryDirectory() as scratch:
        inputs = write_inputs(Path(scratch))
        for case in (case for case in CASES if args.word in case):
            old, new = medians(args.old, args.new, case, inputs)
            ratios.append(new / old)
            row(f"`{case}`", f"{old:.4f} s", f"{new:.4f} s", f"{new / old:.2f}")
    row("Geometric mean", "", "", f"{statistics.geometric_mean(ratios):.2f}")


if __name__ == "__main__":
    main()
