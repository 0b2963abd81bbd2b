"""The `grundy` command."""

import sys

from grundy import _native


def main() -> None:
    """Runs the command with this process's arguments, and exits with its code."""
    sys.exit(_native.main(["grundy", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
