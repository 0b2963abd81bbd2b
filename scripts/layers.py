"""Fails if the library, the report crate or the page's crate breaks the rules of docs/architecture.md, "Layers"."""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
CRATES = ["grundy", "grundy-report", "grundy-wasm"]
TERMINAL_CRATES = {"anstream", "clap", "console", "crossterm", "ctrlc", "indicatif", "termcolor", "terminal_size"}

MODULE = re.compile(r"^(?:pub(?:\(\w+\))? )?mod (\w+);", re.MULTILINE)
STRING = re.compile(r'"(?:\\.|[^"\\])*"')
DEFINITION = re.compile(r"\b(?:fn|struct|enum|trait|impl|const|static|type|macro_rules)\b")


def code_lines(file: Path) -> Iterator[tuple[int, str]]:
    """Each line with its number, less its strings and its comment."""
    for number, line in enumerate(file.read_text().splitlines(), start=1):
        yield number, STRING.sub("", line).split("//")[0]


def faults_in(line: str, path: Path, layers: list[str]) -> Iterator[str]:
    """What is wrong with a `line` of the file at `path` within a crate's source."""
    if re.search(r"\bas usize\b", line):
        yield "`as usize` can cut a size short on a 32-bit machine"
    if path.name in ("mod.rs", "lib.rs") and DEFINITION.search(line):
        yield f"{path.name} should only list and explain"
    layer = Path(path.parts[0]).stem
    if layer not in layers:
        return
    allowed = layers[: layers.index(layer) + 1]
    for name in re.findall(r"\bcrate::(\w+|\{)", line):
        if name not in allowed:
            yield f"`crate::{name}` is not one of the layers that `{layer}` may use: {', '.join(allowed)}"
    # `super` from a layer's own top file, or enough of them from deeper down, would go round the rule above.
    depth = len(path.parts) - (path.name == "mod.rs")
    if "super::" * depth in line and not line.startswith(" "):
        yield "name another layer from `crate`, not from `super`"


def faults_of(crate: str) -> Iterator[str]:
    source = ROOT / "crates" / crate / "src"
    layers = MODULE.findall((source / "lib.rs").read_text())
    for file in sorted(source.rglob("*.rs")):
        for number, line in code_lines(file):
            for fault in faults_in(line, file.relative_to(source), layers):
                yield f"{file.relative_to(ROOT)}:{number}: {fault}"
    tree = ["cargo", "tree", "--locked", "--package", crate, "--all-features", "--edges", "normal", "--prefix", "none"]
    dependencies = {line.split()[0] for line in subprocess.check_output(tree, cwd=ROOT, text=True).splitlines()}
    for name in sorted(dependencies & TERMINAL_CRATES):
        yield f"{crate} depends on the terminal crate {name}"


def main() -> None:
    if faults := [fault for crate in CRATES for fault in faults_of(crate)]:
        sys.exit("\n".join(faults))
    print(f"the layers of {', '.join(CRATES)} are in order")


if __name__ == "__main__":
    main()
