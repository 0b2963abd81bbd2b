"""Conjectures about values that have no period."""

import functools
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from grundy import _native
from grundy._settings import Number, number

Language: TypeAlias = Literal["cpp", "python", "rust"]
"""A language in which source is emitted."""

_LAWS_KEPT_READY = 16
"""A law holds its parts as text, so that it pickles. Those of this many laws are kept as they were read."""

_read = functools.lru_cache(_LAWS_KEPT_READY)(_native.Law)


@dataclass(frozen=True)
class Law:
    """A conjecture that was fitted to sizes 0 to `fitted_to`, and holds up to `tested_to`. It may fail later."""

    of: Literal["values", "outcomes"]
    text: str
    fitted_to: int
    tested_to: int
    _statement: str = field(repr=False)
    _game: str = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self.text

    def value(self, n: Number) -> int | None:
        """The value of size n. None for a law of outcomes, or if it needs the rank of a prime above 10^11."""
        return _read(self._statement).value(number(n))

    def loses(self, n: Number) -> bool | None:
        """Whether it has size n lose for the player to move. None if that needs the rank of a prime above 10^11."""
        return _read(self._statement).loses(number(n))

    def emit(self, language: Language = "python") -> str:
        """The source of `grundy(n)` and `wins(heaps)` or, for a law of outcomes, of `loses(n)`."""
        return _read(self._statement).emit(language, self._game)
