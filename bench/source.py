"""Times emitted source, and prints its table of docs/performance.md.

    python3 bench/source.py

It builds grundy, and needs a C++ compiler. Each program prints the value of its last size, which is compared with
grundy's own. Run nothing else meanwhile.
"""

import json
import subprocess
import tempfile
from pathlib import Path

from run import GRUNDY, ROOT, header, row
from search import by_turns

CASES = [("grundy", 10**6), ("0.6", 10**6), ("sub:squares", 10**5), ("0.16", 254_809), ("treblecross", 10**4)]
"""Each game, with the last size that is asked of it. For 0.16 that is the end of the first period."""

MAINS = {
    "cpp": '#include <cstdio>\nint main() { std::printf("%llu\\n", grundy(LAST)); }\n',
    "rust": 'fn main() { println!("{}", grundy(LAST)); }\n',
}

COMPILERS = {"cpp": ["c++", "-std=c++11", "-O2"], "rust": ["rustc", "-O"]}

ENDINGS = {"cpp": ".cpp", "rust": ".rs"}


def built(game: str, last: int, language: str, folder: Path) -> tuple[Path, int]:
    """The program, and the bytes that were emitted for it."""
    source = subprocess.check_output([GRUNDY, "pattern", game, "--limit", str(last), "--emit", language], text=True)
    program = folder / language
    path = program.with_suffix(ENDINGS[language])
    path.write_text(source + MAINS[language].replace("LAST", str(last)))
    subprocess.run([*COMPILERS[language], path, "-o", program], check=True)
    return program, len(source)


def main() -> None:
    subprocess.run(["cargo", "build", "--release", "--quiet"], check=True, cwd=ROOT)
    header("Game", "To n", "Bytes of C++", "C++", "Rust")
    for game, last in CASES:
        with tempfile.TemporaryDirectory() as folder:
            (cpp, size), (rust, _) = (built(game, last, language, Path(folder)) for language in MAINS)
            runs = by_turns([str(cpp)], [str(rust)])
        value = json.loads(subprocess.check_output([GRUNDY, "solve", game, str(last), "--json"]))["value"]
        if any(int(each.printed) != value for each in runs):
            raise SystemExit(f"{game}: the source does not give {value}")
        row(f"`{game}`", f"{last:,}", f"{size:,}", *(f"{each.seconds:.2f} s" for each in runs))


if __name__ == "__main__":
    main()
