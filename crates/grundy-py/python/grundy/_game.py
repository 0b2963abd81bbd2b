"""Games stated by name, code, set or rule file."""

import json
import os
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from grundy import _native
from grundy._results import Answer, Pattern, Plot, Summary, read_answer, read_pattern
from grundy._settings import DEFAULT_MAX_MOVES, Number, Path, Settings, number, optional_number, spell

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class _Recipe(NamedTuple):
    """All that is needed to make a game. A pickle holds it as a plain tuple, so the fields keep their order."""

    source: str
    """A GAME of the command line or, if `is_rule_text`, the text of a rule file."""
    is_rule_text: bool
    ring: bool
    name: str | None
    """A name to use in place of the one that the rules give."""
    settings: Settings

    def rules(self) -> _native.Rules:
        rules = _native.Rules.from_text(self.source) if self.is_rule_text else _native.Rules(self.source)
        if self.ring:
            rules = rules.ring()
        if self.name is not None:
            rules = rules.named(self.name)
        return rules


class Game:
    """A game: a name such as "treblecross", a code such as "0.77", a set such as "sub:1,3,4", or a rule file's path.

    The keywords are the command's flags, with `max_memory` in bytes. A game keeps its tables between calls, releases
    the interpreter while it works, and stops on Ctrl-C. It pickles as its rules.
    """

    def __init__(
        self,
        game: Path,
        *,
        ring: bool = False,
        threads: int | None = None,
        limit: Number | None = None,
        store: Path | None = None,
        max_memory: Number | None = None,
        max_positions: Number | None = None,
    ) -> None:
        settings = Settings.of(store, threads=threads, limit=limit, max_memory=max_memory, max_positions=max_positions)
        self._make(_Recipe(os.fspath(game), is_rule_text=False, ring=ring, name=None, settings=settings))

    @classmethod
    def from_rules(cls, text: str, *, ring: bool = False, store: Path | None = None, **limits: Number | None) -> "Game":
        """The strip game that the text of a rule file states. The keywords are those of `Game`."""
        settings = Settings.of(store, **limits)
        game = cls.__new__(cls)
        game._make(_Recipe(text, is_rule_text=True, ring=ring, name=None, settings=settings))
        return game

    def _make(self, recipe: _Recipe) -> None:
        self._ring = recipe.ring
        self._settings = recipe.settings
        self._rules = recipe.rules()
        self._kept_solver = _native.Solver(self._rules, self._settings)

    def __getstate__(self) -> tuple[Any, ...]:
        # The rules' own text goes in, and not a path: whoever loads the pickle may not have the file.
        recipe = _Recipe(
            source=self.code or self.rules or "",
            is_rule_text=self.rules is not None,
            ring=self._ring,
            name=self.name,
            settings=self._settings,
        )
        return tuple(recipe)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._make(_Recipe(*state))

    def __repr__(self) -> str:
        if self._rules.in_brief == self.name:
            return f"<grundy.Game {self.name!r}>"
        return f"<grundy.Game {self.name!r}, {self._rules.in_brief}>"

    @property
    def name(self) -> str:
        """The game's title, or else its code."""
        return self._rules.name

    @property
    def code(self) -> str | None:
        """For a heap game, its code or set in the shortest form."""
        return self._rules.code

    @property
    def rules(self) -> str | None:
        """For a strip game, the text of its rule file."""
        return self._rules.text

    def _solver(self, limit: Number | None = None) -> _native.Solver:
        """The solver for one call, under `limit` if that is given."""
        if limit is not None:
            return _native.Solver(self._rules, replace(self._settings, limit=number(limit)))
        if self._settings.store is not None:
            # A solver with a store holds its lock, so it must not outlive the call.
            return _native.Solver(self._rules, self._settings)
        return self._kept_solver

    def solve(
        self, *parts: Number, max_moves: Number | None = DEFAULT_MAX_MOVES, limit: Number | None = None
    ) -> Answer[Any]:
        """Solves the sum of `parts`, which are heap sizes or boards. `max_moves=None` lists every winning move."""
        most_moves = None if max_moves == "all" else optional_number(max_moves)
        return read_answer(self._solver(limit).solve(_spell_parts(parts), most_moves))

    def explain(self, *parts: Number) -> str:
        """The text of `grundy solve --explain`."""
        return self._solver().explain(_spell_parts(parts))

    def table(self, n: Number) -> "NDArray[np.uint32]":
        """The values of the heaps, or empty strips, of sizes 0 to n."""
        return self._solver().table(number(n))

    def kinds(self, n: Number) -> "dict[str, NDArray[np.uint32]]":
        """For a strip game, the values of each kind of segment, such as "X.{n}O", with 0 to n empty cells."""
        return self._solver().kinds(number(n))

    def summary(self, n: Number) -> Summary:
        """Figures about `table(n)`, in bounded memory if the game's rare values die out."""
        return Summary(**json.loads(self._solver().summary(number(n))))

    def pattern(self, limit: Number | None = None) -> Pattern:
        """Finds the pattern in the values up to size `limit`, and proves it if it can."""
        return read_pattern(self._solver(limit).pattern())

    def plot(self, n: Number, wrap: Number | None = None) -> Plot:
        """The values of sizes 0 to n, against size or in rows of `wrap`."""
        return Plot(self.name, self._solver().plot(number(n), optional_number(wrap)))


def _spell_parts(arguments: tuple[Number, ...]) -> list[str]:
    """The parts of a sum, as they would be typed. One argument may hold several, and a blank one is one empty part."""
    parts: list[str] = []
    for argument in arguments:
        parts.extend(spell(argument).split() or [""])
    return parts


def check(certificate: str, *, threads: int | None = None, limit: Number | None = None) -> None:
    """Establishes the claim in a certificate's text from its rules, or raises `CheckError`."""
    _native.check(certificate, Settings.of(threads=threads, limit=limit))
