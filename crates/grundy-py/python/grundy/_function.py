"""Games stated by a move function."""

import functools
import sys
from collections.abc import Callable, Hashable, Iterable
from typing import TYPE_CHECKING, Any, overload

from grundy import _native
from grundy._results import Answer, FunctionMove, Pattern, read_pattern
from grundy._settings import DEFAULT_MAX_MOVES, Number, Settings, number, optional_number

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

MoveFunction = Callable[[Any], Iterable[Hashable] | None]

DEFAULT_PATTERN_LIMIT = 1000
"""The last position in which a pattern is sought. It is small because every position calls the function."""


class FunctionGame:
    """What `@grundy.game` makes of a move function. It remembers every position that it has met."""

    def __init__(self, function: MoveFunction, settings: Settings) -> None:
        functools.update_wrapper(self, function, updated=())
        self._function = function
        self._settings = settings
        self._name: str = getattr(function, "__qualname__", repr(function))
        self._search = _native.Search(function, settings)

    def __call__(self, position: Hashable) -> Iterable[Hashable] | None:
        """The options of `position`, as the function gives them."""
        return self._function(position)

    def __repr__(self) -> str:
        return f"<grundy.game {self._name}>"

    def __reduce__(self) -> str | tuple[Any, ...]:
        # The decorator has taken the function's name, so only the game can be found by it.
        module = sys.modules.get(self.__module__)
        is_found_by_name = getattr(module, self._name, None) is self
        if is_found_by_name:
            return self._name
        return FunctionGame, (self._function, self._settings)

    def value(self, position: Hashable) -> int | None:
        """The Grundy value of a position or a `Sum`. None if it can be won at once."""
        return self._search.value(position)

    def solve(self, *parts: Hashable, max_moves: Number | None = DEFAULT_MAX_MOVES) -> Answer[FunctionMove]:
        """Solves the sum of `parts`. Winning moves come part by part, as the function yields them."""
        fields = self._search.solve(_native.Sum(*parts), optional_number(max_moves))
        moves = [FunctionMove(**move) for move in fields.pop("winning_moves")]
        return Answer(winning_moves=moves, **fields)

    def table(self, n: Number) -> "NDArray[np.uint32]":
        """The values of the positions 0 to n."""
        return self._search.table(number(n))

    def pattern(self, limit: Number = DEFAULT_PATTERN_LIMIT) -> Pattern:
        """The pattern in `table(limit)`. A search sees finitely many positions, so it is at best conjectured."""
        return read_pattern(self._search.pattern(self._name, number(limit)))


@overload
def game(function: MoveFunction, /) -> FunctionGame: ...
@overload
def game(
    *, max_positions: Number | None = None, max_memory: Number | None = None
) -> Callable[[MoveFunction], FunctionGame]: ...
def game(
    function: MoveFunction | None = None, /, *, max_positions: Number | None = None, max_memory: Number | None = None
) -> FunctionGame | Callable[[MoveFunction], FunctionGame]:
    """Makes a game of a function that yields the options of a position. A player with no option loses.

    Positions are any hashable values. An option is a position, a `grundy.Sum` of independent positions, or `grundy.WIN`
    for a move that wins at once. Play may be millions of moves deep. An exception in the function reaches the caller.
    """
    settings = Settings.of(max_positions=max_positions, max_memory=max_memory)
    if function is None:
        return functools.partial(FunctionGame, settings=settings)
    return FunctionGame(function, settings)
