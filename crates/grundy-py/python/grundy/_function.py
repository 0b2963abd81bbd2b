"""Games stated by a move function."""

import contextlib
import functools
import operator
import sys
from collections.abc import Callable, Hashable, Iterable, Iterator
from types import FunctionType
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, TypeAlias, overload

from grundy import _native
from grundy._errors import InputError
from grundy._law import Language
from grundy._misere import Genus, read_genera
from grundy._results import Answer, FunctionMove, Pattern, Plot, read_pattern
from grundy._settings import (
    DEFAULT_MAX_MOVES,
    Number,
    Settings,
    is_array,
    move_count,
    number,
    table_sizes,
    wrap_width,
)

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

MoveFunction = Callable[[Any], Iterable[Hashable] | None]

Part: TypeAlias = "Hashable | list[Any] | NDArray[Any]"
"""A position, or several."""

Family: TypeAlias = "Callable[[int], Part]"
"""Gives a position, or several, for each n."""

DEFAULT_PATTERN_LIMIT = 1000
"""The last position in which a pattern is sought. It is small because every position calls the function."""

_DOTTED_NAMES_PROTOCOL = 4
"""The first protocol in which pickle finds a function by a dotted name without pickling what holds it."""


class FunctionGame:
    """What `@grundy.game` makes of a move function. It remembers the positions that it has met, while they fit."""

    def __init__(self, function: MoveFunction, settings: Settings, misere: bool = False) -> None:
        functools.update_wrapper(self, function, updated=())
        self._function = function
        self._settings = settings
        self._name: str = getattr(function, "__qualname__", repr(function))
        self._search = (_native.MisereSearch if misere else _native.Search)(function, settings)

    def __call__(self, position: Hashable) -> Iterable[Hashable] | None:
        """The options of `position`, as the function gives them."""
        return self._function(position)

    def __repr__(self) -> str:
        return f"<grundy.game {self._name}{', misère' if self.misere else ''}>"

    @property
    def misere(self) -> bool:
        """Whether whoever moves last loses."""
        return isinstance(self._search, _native.MisereSearch)

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        # The decorator has taken the function's name, so only the game can be found by it.
        if _found_by_name(self.__module__, self._name) is not self:
            return FunctionGame, (self._function, self._settings, self.misere)
        is_script_function = self.__module__ == "__main__" and isinstance(self._function, FunctionType)
        if is_script_function and operator.index(protocol) >= _DOTTED_NAMES_PROTOCOL:
            return _game_of_stand_in, (self._stand_in, self._name, self._settings, self.misere)
        return self._name

    @functools.cached_property
    def _stand_in(self) -> MoveFunction:
        """A copy of the function, named as this attribute. Pickle saves that name, and cloudpickle the function."""
        original = self._function
        assert isinstance(original, FunctionType)
        copy = FunctionType(original.__code__, original.__globals__, None, original.__defaults__, original.__closure__)
        functools.update_wrapper(copy, original)
        copy.__kwdefaults__ = original.__kwdefaults__
        copy.__qualname__ = f"{self._name}._stand_in"
        return copy

    def value(self, position: Part, *more: Part) -> int | None:
        """The Grundy value of a position, or of the sum of several. None if it can be won at once.

        In misère play it is the misère value of the whole sum.
        """
        if more or not isinstance(position, (int, tuple)):
            position = _sum_of((position, *more))
        return self._search.value(position)

    def solve(
        self, *parts: Part, max_moves: Number | None = DEFAULT_MAX_MOVES, count: bool = False
    ) -> Answer[FunctionMove]:
        """Solves the sum of `parts`. Winning moves come part by part, as the function yields them.

        A list or an array holds several parts. A tuple is one position. With `count=True` the answer has a
        `winning_move_count`, for which every winning move is sought.
        """
        most = move_count(max_moves)
        fields = self._search.solve(_sum_of(parts), None if count else most)
        found = fields.pop("winning_moves")
        if count:
            fields.update(winning_move_count=len(found), more_moves=most is not None and len(found) > most)
        return Answer(winning_moves=[FunctionMove(**move) for move in found[:most]], **fields)

    def explain(self, *parts: Part, max_moves: Number | None = DEFAULT_MAX_MOVES) -> str:
        """The answer as text, with the parts' values and the options that give them those values."""
        return self._search.explain(_sum_of(parts), move_count(max_moves))

    @overload
    def table(
        self, n: Number, *, start: Number = 0, of: "Family | None" = None, genus: Literal[False] = False
    ) -> "NDArray[np.uint32]": ...
    @overload
    def table(
        self, n: Number, *, start: Number = 0, of: "Family | None" = None, genus: Literal[True]
    ) -> list[Genus]: ...
    def table(
        self, n: Number, *, start: Number = 0, of: "Family | None" = None, genus: bool = False
    ) -> "NDArray[np.uint32] | list[Genus]":
        """The values of the positions `start` to n, or of those that the function `of` gives for them.

        With `genus=True` it is a list of each one's genus.
        """
        sizes = table_sizes(n, start)
        if genus:
            return read_genera(self._misere_search().genus(_members(sizes, of)))
        if of is None:
            return self._search.table(sizes[0], sizes[-1])
        _check_family(of)
        import numpy as np

        return np.fromiter((self._member_value(of, size) for size in sizes), dtype=np.uint32)

    def _misere_search(self) -> _native.MisereSearch:
        """The game's own search if that is misère, and else a new one."""
        if isinstance(self._search, _native.MisereSearch):
            return self._search
        return _native.MisereSearch(self._function, self._settings)

    def _member_value(self, of: Family, n: int) -> int:
        value = self.value(of(n))
        if value is None:
            raise InputError(f"the position for n = {n} can be won at once, so it has no value")
        return value

    @overload
    def pattern(self, limit: Number = ..., *, of: "Family | None" = None, emit: None = None) -> Pattern: ...
    @overload
    def pattern(self, limit: Number = ..., *, of: "Family | None" = None, emit: Language) -> str: ...
    def pattern(
        self, limit: Number = DEFAULT_PATTERN_LIMIT, *, of: "Family | None" = None, emit: Language | None = None
    ) -> Pattern | str:
        """The pattern in `table(limit)`. A search sees finitely many positions, so it is at best conjectured.

        In misère play it has the quotient of all sums of those positions, or of as many as the limits allow.

        With `emit="cpp"`, "python" or "rust", it is the source of that period or law instead, or else of the table.
        """
        name = self._subject(of)
        if emit is not None:
            if self.misere:
                raise InputError("source for misère play needs a proved quotient, which a move function cannot have")
            return _native.emit_values(emit, name, *self._table_with_gaps(number(limit), of), self._settings)
        if isinstance(self._search, _native.MisereSearch):
            return read_pattern(self._search.pattern(name, _members(table_sizes(limit, 0), of)))
        if of is None:
            return read_pattern(self._search.pattern(name, number(limit)))
        return read_pattern(self._search.pattern_of(name, self.table(limit, of=of)))

    def plot(self, n: Number, wrap: Number | None = None, *, of: "Family | None" = None) -> Plot:
        """The values of the positions 0 to n, or of those that `of` gives, against n or in rows of `wrap`.

        A position that can be won at once is left out.
        """
        last, width = number(n), wrap_width(wrap)
        values, gaps = self._table_with_gaps(last, of)
        name = self._subject(of)
        return Plot(name, _native.plot_values(name, self.misere, values, gaps, width, self._settings))

    def _table_with_gaps(self, last: int, of: "Family | None") -> "tuple[NDArray[np.uint32], list[int]]":
        """A table with 0 for each position that has no value, and the places of those."""
        import numpy as np

        # A table is quicker, but refuses such a position. Any other mistake is raised again below.
        with contextlib.suppress(InputError):
            return self.table(last, of=of), []
        values = [self.value(member) for member in _members(table_sizes(last, 0), of)]
        gaps = [n for n, value in enumerate(values) if value is None]
        return np.array([value or 0 for value in values], dtype=np.uint32), gaps

    def _subject(self, of: "Family | None") -> str:
        return self._name if of is None else f"a family of {self._name}"


def _check_family(of: object) -> None:
    if not callable(of):
        raise TypeError("of= takes a function from n to a position, such as lambda n: (n, 0)")


def _members(sizes: range, of: "Family | None") -> Iterator[Hashable]:
    """The position, or the sum, for each of `sizes`."""
    if of is None:
        return iter(sizes)
    _check_family(of)
    return (_sum_of((of(n),)) for n in sizes)


def _sum_of(arguments: tuple[Any, ...]) -> _native.Sum:
    parts: list[Any] = []
    for argument in arguments:
        if isinstance(argument, list):
            parts.extend(argument)
        elif is_array(argument) and not isinstance(argument, Hashable):
            parts.extend(argument.tolist())
        else:
            parts.append(argument)
    return _native.Sum(*parts)


def _found_by_name(module: str, name: str) -> object:
    return getattr(sys.modules.get(module), name, None)


def _game_of_stand_in(function: MoveFunction, name: str, settings: Settings, misere: bool = False) -> FunctionGame:
    """The game that `function` stands in for, if it is here, and else a new one. Pickles name this function."""
    found = _found_by_name("__main__", name)
    if isinstance(found, FunctionGame) and vars(found).get("_stand_in") is function:
        return found
    restored = FunctionGame(function, settings, misere)
    restored._name = name
    return restored


@overload
def game(
    function: MoveFunction,
    /,
    *,
    misere: bool = False,
    max_positions: Number | None = None,
    max_memory: Number | None = None,
) -> FunctionGame: ...
@overload
def game(
    *, misere: bool = False, max_positions: Number | None = None, max_memory: Number | None = None
) -> Callable[[MoveFunction], FunctionGame]: ...
def game(
    function: MoveFunction | None = None,
    /,
    *,
    misere: bool = False,
    max_positions: Number | None = None,
    max_memory: Number | None = None,
) -> FunctionGame | Callable[[MoveFunction], FunctionGame]:
    """Makes a game of a function that yields the options of a position. A player with no option loses.

    Positions are any hashable values. An option is a position, a `grundy.Sum` of independent positions, or `grundy.WIN`
    for a move that wins at once. Play may be millions of moves deep. An exception in the function reaches the caller.

    With `misere=True` a player with no option wins, and whoever makes the move `grundy.WIN` loses.
    """
    settings = Settings.of(max_positions=max_positions, max_memory=max_memory)
    if function is None:
        return functools.partial(FunctionGame, settings=settings, misere=misere)
    return FunctionGame(function, settings, misere)
