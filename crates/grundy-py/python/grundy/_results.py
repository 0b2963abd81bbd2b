"""What the solvers return. The fields are those of the command's JSON."""

import dataclasses
import json
import pathlib
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Generic, Literal, TypeVar

from grundy import _native
from grundy._errors import InputError
from grundy._law import Law
from grundy._misere import Quotient
from grundy._settings import Path

MoveT = TypeVar("MoveT")


@dataclass(frozen=True)
class StripMove:
    """After this move, strip number `part` reads `writes` from `cell` on. Parts and cells count from 1."""

    part: int
    cell: int
    writes: str


@dataclass(frozen=True)
class HeapMove:
    """Replaces heap number `part`, from 1, with the non-empty heaps in `leaves`, ascending."""

    part: int
    leaves: list[int]


@dataclass(frozen=True)
class NumberMove:
    """Replaces part number `part`, from 1, of an arithmetic game with the positions in `leaves`, ascending.

    A position of several numbers is a list. A move that `wins` at once has no leaves.
    """

    part: int
    leaves: list[Any]
    wins: bool = False


@dataclass(frozen=True)
class GridMove:
    """Makes `changes` to grid number `part`. Each is a row, a column and the new symbol. All count from 1."""

    part: int
    changes: list[tuple[int, int, str]]

    def __post_init__(self) -> None:
        # JSON has only lists.
        object.__setattr__(self, "changes", [tuple(change) for change in self.changes])


@dataclass(frozen=True)
class GraphMove:
    """Chooses a vertex, or the edge between two, in graph number `part`, from 1.

    It `takes` them by name or, in a NetworkX graph, as that graph's own nodes.
    """

    part: int
    takes: list[Any]


@dataclass(frozen=True)
class FunctionMove:
    """Replaces part number `part`, from 1, with the positions in `leaves`. None is a move that wins at once."""

    part: int
    leaves: list[Any] | None


@dataclass(frozen=True, repr=False)
class Answer(Generic[MoveT]):
    """The outcome for the player to move. `value` is None if the game is over or can be won at once, or is misère.

    A `conjectured` answer lists no moves, and has no value if it is a win by a law of outcomes. The
    `winning_move_count` is None unless `count=True` asked for it.
    """

    outcome: Literal["win", "loss"]
    value: int | None
    winning_moves: list[MoveT]
    more_moves: bool
    _: KW_ONLY
    conjectured: bool = False
    winning_move_count: int | None = None

    def __repr__(self) -> str:
        members = [member for member in dataclasses.fields(self) if getattr(self, member.name) is not member.default]
        shown = [f"{member.name}={getattr(self, member.name)!r}" for member in members]
        return f"Answer({', '.join(shown)})"


# The classes of the moves in JSON, by the names of their fields. A new kind of game adds its class here.
_MOVE_CLASSES = {
    frozenset(member.name for member in dataclasses.fields(move_class)): move_class
    for move_class in [HeapMove, StripMove, GridMove, GraphMove]
}

# A call of Python's for each move lets Ctrl-C into the reading of a long list.
_INTERRUPTIBLE_JSON = json.JSONDecoder(object_hook=lambda fields: fields)

_LONG_JSON = 2**20
"""The characters from which an answer takes a noticeable time to read."""


def read_answer(text: str, move_class: type | None = None) -> Answer[Any]:
    """The answer that the native module's JSON states. Without a `move_class`, the moves' fields tell theirs."""
    fields = json.loads(text) if len(text) < _LONG_JSON else _INTERRUPTIBLE_JSON.decode(text)
    moves = fields.pop("winning_moves")
    if moves:
        make = move_class or _MOVE_CLASSES[frozenset(moves[0])]
        moves = [make(**move) for move in moves]
    return Answer(winning_moves=moves, **fields)


@dataclass(frozen=True)
class Summary:
    """Figures about the values of sizes 0 to `n`. In a square, (a, b) counts as size a * (n + 1) + b."""

    n: int
    last: int
    max: int
    max_at: int
    zero_count: int
    last_zero: int
    histogram: list[int] = field(repr=False)
    crc32: str


@dataclass(frozen=True, repr=False)
class Pattern:
    """From size `preperiod` on, G(n + period) = G(n) + saltus. Printing it shows the formula.

    Where the saltus differs by residue, `saltus` is None and `saltus_by_residue` lists it by n mod `period`. For a
    strip game, `kinds` has a pattern for each kind of segment. A proved pattern has a `certificate` for `grundy.check`.
    `stopped_by` names the limit, if `max_positions` or `max_memory` cut the search short. Where the status is "none",
    there may be a `law`. In misère play there is a `quotient`, and it is the heaps' elements that repeat.
    """

    status: Literal["proved", "conjectured", "none"]
    preperiod: int | None
    period: int | None
    saltus: int | None
    computed_to: int
    saltus_by_residue: list[int] | None = None
    kind: str | None = None
    kinds: list["Pattern"] = field(default_factory=list)
    certificate: str | None = None
    _text: str | None = None
    _: KW_ONLY
    stopped_by: Literal["positions", "memory"] | None = None
    law: Law | None = None
    quotient: Quotient | None = None

    def __repr__(self) -> str:
        names = ["kind", "status", "preperiod", "period", "saltus", "saltus_by_residue", "computed_to", "stopped_by"]
        names += ["law", "quotient"]
        shown = [f"{name}={getattr(self, name)!r}" for name in names if getattr(self, name) is not None]
        return f"Pattern({', '.join(shown)})"

    def __str__(self) -> str:
        return (self._text or repr(self)).rstrip()


def read_pattern(text: str) -> Pattern:
    """The pattern that the native module's JSON states."""
    fields = json.loads(text)
    kinds = [Pattern(**kind) for kind in fields.pop("kinds", [])]
    report = fields.pop("text")
    law = fields.pop("law")
    if "quotient" in fields:
        fields["quotient"] = Quotient(**fields["quotient"])
    return Pattern(kinds=kinds, _text=report, law=None if law is None else Law(**law), **fields)


@dataclass(frozen=True)
class Plot:
    """A picture, which a notebook shows by itself."""

    title: str
    svg: str = field(repr=False)

    def save(self, path: Path) -> None:
        """Writes a .svg or .png file."""
        file = pathlib.Path(path)
        ending = file.suffix.lower()
        if ending == ".svg":
            file.write_bytes(self.svg.encode())
        elif ending == ".png":
            file.write_bytes(_native.png(self.svg))
        else:
            raise InputError(f"{file}: a plot's file must end in .svg or .png")

    def _repr_svg_(self) -> str:
        return self.svg
