"""Fails if a dependency cannot be used under a permissive licence. Run it where the Python package is installed."""

import json
import re
import subprocess
import sys
from importlib import metadata
from pathlib import Path

PERMITTED = {
    "MIT",
    "MIT-0",
    "Apache-2.0",
    "BSD-2-Clause",
    "BSD-3-Clause",
    "0BSD",
    "ISC",
    "Zlib",
    "Unicode-3.0",
    "CC0-1.0",
}


def permits(expression: str) -> bool:
    """Whether an SPDX expression can be met with permitted licences alone."""
    expression = re.sub(r" WITH \S+-exception", "", expression.replace("/", " OR "))
    while group := re.search(r"\(([^()]*)\)", expression):
        expression = expression.replace(group[0], "MIT" if permits(group[1]) else "other")
    return any(all(name.strip() in PERMITTED for name in choice.split(" AND ")) for choice in expression.split(" OR "))


def main() -> None:
    crates = json.loads(subprocess.check_output(["cargo", "metadata", "--locked", "--format-version", "1"]))["packages"]
    licences = [(crate["name"], crate["license"] or "none") for crate in crates]
    for name in ["numpy", "dask", "distributed"]:
        fields = metadata.metadata(name)
        licences.append((name, fields["License-Expression"] or fields["License"]))
    lock = json.loads((Path(__file__).resolve().parents[1] / "web/package-lock.json").read_text())
    # Tools that only build or test the page are not shipped with it.
    licences += [(name, fields["license"]) for name, fields in lock["packages"].items() if not fields.get("dev")]
    if refused := [f"{name}: {licence}" for name, licence in licences if not permits(licence)]:
        sys.exit("\n".join(["these licences are not permitted:", *refused]))
    print(f"the licences of {len(licences)} packages are permitted")


if __name__ == "__main__":
    main()
