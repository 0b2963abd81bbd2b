"""Times grundy beside its peers, checks that they agree, and prints the tables of docs/performance.md.

    python3 bench/run.py [kernel] [growth] [treblecross] [late] [busy] [others] [judge]

It builds grundy, and installs ogsolve 0.0.7 for this processor under target/. ogsolve is GPL, and is only run. Peak
memory comes from GNU time. Tables use AVX2 at most, unless VECTOR_BITS=512 is set. Run nothing else meanwhile.
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
GRUNDY = str(ROOT / "target/release/grundy")
VECTOR_BITS = os.environ.get("VECTOR_BITS", "256")
GAMES = {"0.007": 17, "0.06": 16, "0.76": 16, "0.6": 20, "0.14": 20, "0.36": 20, "0.354": 22, "0.104": 23}


def output(*command: str) -> bytes:
    return subprocess.run(command, check=True, capture_output=True).stdout


def seconds(*command: str, runs: int = 5, timeout: float | None = None) -> float:
    """The median time of the whole process."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        subprocess.run(command, check=True, stdout=subprocess.PIPE, timeout=timeout)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def peak_mib(*command: str) -> str:
    return f"{int(subprocess.run(['time', '-f%M', *command], check=True, capture_output=True).stderr) / 1024:.0f} MiB"


def summary(game: str, n: int, *flags: str) -> list[str]:
    return [GRUNDY, "table", game, str(n), "--summary", "--vector-bits", VECTOR_BITS, *flags]


def peer(name: str, version: str) -> str:
    """The command of a peer, which is installed for this processor if it is missing."""
    command = ROOT / "target/peers/bin" / name
    if not command.exists():
        install = ["cargo", "install", "--root", str(command.parents[1]), name, "--version", version]
        subprocess.run(install, check=True, env={**os.environ, "RUSTFLAGS": "-C target-cpu=native"})
    return str(command)


def ogsolve(game: str, n: int) -> float:
    """The whole-process time of ogsolve's faster method. Every value must be grundy's."""
    command = [peer("ogsolve", "0.0.7"), game, "-n", str(n), "-m"]
    # The wrong method can take a hundred times as long, so `rc` is stopped once it has lost.
    start = time.perf_counter()
    printed = output(*command, "rc2", "-p").decode()
    rc2 = time.perf_counter() - start
    theirs = [int(value) for value in printed.split("nimbers:")[1].splitlines()[0].split()]
    if theirs != json.loads(output(GRUNDY, "table", game, str(n), "--json")):
        raise SystemExit(f"{game} to {n}: the values differ from ogsolve's")
    runs = 3 if rc2 < 30 else 1
    try:
        return seconds(*command, "rc", runs=runs, timeout=rc2)
    except subprocess.TimeoutExpired:
        return seconds(*command, "rc2", runs=runs)


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def kernel() -> None:
    setups = [["--threads", "2"], ["--threads", "1"]]
    header("Game", "Heaps", "ogsolve", "2 threads", "1 thread", "Peak memory")
    ratios = []
    for game, power in GAMES.items():
        theirs, times = ogsolve(game, 2**power), [seconds(*summary(game, 2**power, *flags)) for flags in setups]
        ratios.append([theirs / ours for ours in times])
        cells = [f"{ours:.3f} s, {theirs / ours:.0f}x" for ours in times]
        row(game, f"2^{power}", f"{theirs:.2f} s", *cells, peak_mib(*summary(game, 2**power)))
    row(
        "Geometric mean", "", "", *(f"{statistics.geometric_mean(each):.0f}x" for each in zip(*ratios, strict=True)), ""
    )


def growth() -> None:
    header("Game", "Heaps", "Time", "Times the smaller run", "Peak memory")
    for game, power in GAMES.items():
        small, large = seconds(*summary(game, 2**power), runs=3), seconds(*summary(game, 10 * 2**power), runs=1)
        row(game, f"10 x 2^{power}", f"{large:.2f} s", f"{large / small:.0f}", peak_mib(*summary(game, 10 * 2**power)))


def treblecross() -> None:
    header("Command", "Time", "ogsolve")
    for game in ["0.007", "treblecross"]:
        row(f"`table {game} 2^17 --summary`", f"{seconds(*summary(game, 2**17)):.2f} s", "")
    ours, theirs = seconds(*summary("0.007", 2**20), runs=1), ogsolve("0.007", 2**20)
    row("`table 0.007 2^20 --summary`", f"{ours:.1f} s", f"{theirs:.0f} s, {theirs / ours:.0f}x")


def late() -> None:
    """Times heaps that come after the last rare value, by going on from a store of those before."""
    header("Game", "Heaps timed", "Heaps a second", "2^30 heaps at that rate")
    for game, first, last in [("0.6", 22, 24), ("treblecross", 23, 24)]:
        with tempfile.TemporaryDirectory() as store:
            output(*summary(game, 2**first, "--store", store))
            rate = (2**last - 2**first) / seconds(*summary(game, 2**last, "--store", store), runs=1)
        row(game, f"2^{first} to 2^{last}", f"{round(rate, -3):,.0f}", f"{2**30 / rate / 60:.0f} min")


def busy() -> None:
    """Times one thread and two by turns, while two other programs spin for each core."""
    header("Game", "Heaps", "1 thread", "2 threads", "Ratio")
    spinners = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(2 * (os.cpu_count() or 1))]
    try:
        for game in ["0.007", "0.6", "0.104"]:
            commands = [summary(game, 2 ** GAMES[game], "--threads", threads) for threads in "12"]
            turns = [[seconds(*command, runs=1) for command in commands] for _ in range(5)]
            one, two = map(statistics.median, zip(*turns, strict=True))
            row(game, f"2^{GAMES[game]}", f"{one:.2f} s", f"{two:.2f} s", f"{two / one:.1f}")
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.wait()


def compiled(name: str, folder: str) -> str:
    subprocess.run(["cc", "-O2", "-o", f"{folder}/{name}", ROOT / f"bench/{name}.c"], check=True)
    return f"{folder}/{name}"


def others() -> None:
    header("Table", "Time", "Beside", "Time")
    with tempfile.TemporaryDirectory() as scratch:
        naive = [compiled("three_heaps", scratch), "5000"]
        if int(output(*naive)) != json.loads(output(*summary("0.F6", 5000, "--json")))["last"]:
            raise SystemExit("0.F6: the value differs from the naive loops'")
        stored = ["sh", "-c", 'exec "$@" --store "$(mktemp -d "$0/XXXXXX")"', scratch]
        for name, command, other, beside in [
            ("Grundy's game to 2^24", summary("grundy", 2**24), "0.6 to 2^24", summary("0.6", 2**24)),
            ("0.F6 to 5000", summary("0.F6", 5000), "the naive loops in C", naive),
            ("0.6 to 2^24, `--store`", stored + summary("0.6", 2**24), "no store", summary("0.6", 2**24)),
            ("0.167 to 2^28, `--store`", stored + summary("0.167", 2**28), "no store", summary("0.167", 2**28)),
        ]:
            turns = [(seconds(*command, runs=1), seconds(*beside, runs=1)) for _ in range(3)]
            ours, theirs = map(statistics.median, zip(*turns, strict=True))
            row(name, f"{ours:.2f} s", other, f"{theirs:.2f} s")


def judge() -> None:
    rng = random.Random(1)
    header("Marked cells", "Closed form in C", "`grundy judge`", "Ratio")
    with tempfile.TemporaryDirectory() as scratch:
        program, cases = compiled("closed_form", scratch), Path(scratch, "cases.txt")
        for share in [0.02, 0.2, 0.5]:
            cases.write_text("10000\n" + "".join(board(rng, share) + "\n" for _ in range(10_000)))
            commands = [
                ["sh", "-c", f"exec {command} < {cases}"] for command in [program, f"{GRUNDY} judge lightoj1401"]
            ]
            if output(*commands[0]) != output(*commands[1]):
                raise SystemExit("the verdicts differ from the closed form's")
            plain, ours = (seconds(*command, runs=101) for command in commands)
            row(f"{share:.0%}", f"{plain * 1000:.1f} ms", f"{ours * 1000:.1f} ms", f"{ours / plain:.1f}")


def board(rng: random.Random, share: float) -> str:
    cells = ""
    for _ in range(100):
        cells += rng.choice([mark for mark in "XO" if mark != cells[-1:]]) if rng.random() < share else "."
    return cells


def main() -> None:
    parts: dict[str, Callable[[], None]] = {
        part.__name__: part for part in [kernel, growth, treblecross, late, busy, others, judge]
    }
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART")
    names = parser.parse_args().parts or list(parts)
    if unknown := set(names) - set(parts):
        parser.error(f"no such part: {', '.join(unknown)}")
    subprocess.run(["cargo", "build", "--release", "--quiet"], check=True, cwd=ROOT)
    for name in names:
        parts[name]()


if __name__ == "__main__":
    main()
