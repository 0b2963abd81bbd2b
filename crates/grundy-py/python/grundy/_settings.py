"""Numbers and limits, as the native module takes them."""

import operator
import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import SupportsIndex

from grundy import _native
from grundy._errors import InputError

Number = SupportsIndex | float | str
"""An integer, a whole float such as 1e6, or text such as "2^20"."""

Path = str | os.PathLike[str]

DEFAULT_MAX_MOVES = 1000
"""How many winning moves an answer lists unless told otherwise, as in the command."""


def spell(value: Number) -> str:
    """A number, or a board, as it would be typed."""
    if isinstance(value, str):
        return value
    if isinstance(value, float):
        # A fraction is spelt as it is, for the native module to refuse with the command's message.
        return str(int(value)) if value.is_integer() else repr(value)
    return str(operator.index(value))


def number(value: Number) -> int:
    """`value` as a size. It raises `InputError` if the command would refuse it."""
    return _native.number(spell(value))


def optional_number(value: Number | None) -> int | None:
    return None if value is None else number(value)


def wrap_width(wrap: Number | None) -> int | None:
    """The sizes in each row of a plot, if it has rows."""
    width = optional_number(wrap)
    if width == 0:
        raise InputError("wrap= must be at least 1")
    return width


def parameter_values(parameters: Mapping[str, Number] | None) -> list[tuple[str, int]]:
    """The names and values that `set=` gives. Unlike a size, a value may be negative."""
    if not isinstance(parameters, Mapping | None):
        raise TypeError('set= takes a dict of names and numbers, such as {"share": 5}')
    typed = {name: spell(value).strip() for name, value in (parameters or {}).items()}
    return [(name, -number(text[1:]) if text.startswith("-") else number(text)) for name, text in typed.items()]


def move_count(max_moves: Number | None) -> int | None:
    """The number of winning moves to list. None, or "all" as in the command, is every one."""
    return None if max_moves == "all" else optional_number(max_moves)


def table_sizes(n: Number, start: Number) -> range:
    """The sizes in a table from `start` to `n`."""
    first, last = number(start), number(n)
    if first > last:
        raise InputError(f"start={first} is past the table's last size, {last}")
    return range(first, last + 1)


def is_array(value: object) -> bool:
    """Whether `value` is a NumPy array, or the like, and not a single number. NumPy is slow to import."""
    return getattr(value, "ndim", 0) > 0 and hasattr(value, "tolist")


@dataclass(frozen=True)
class Settings:
    """The keywords that say how values are computed. None stands for the default."""

    threads: int | None = None
    limit: int | None = None
    store: str | None = None
    max_memory: int | None = None
    max_positions: int | None = None

    @classmethod
    def of(cls, store: Path | None = None, **numbers: Number | None) -> "Settings":
        """The settings for keywords in any form that users may give them."""
        directory = None if store is None else os.fspath(store)
        checked = {name: optional_number(value) for name, value in numbers.items()}
        return cls(store=directory, **checked)
