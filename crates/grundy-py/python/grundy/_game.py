"""Games stated by name, code, set, arithmetic or rule file."""

import json
import os
import threading
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypeVar, overload

from grundy import _native
from grundy._counts import Counts, word
from grundy._errors import InputError
from grundy._graphs import NetworkGraph, SpeltGraph, spell_graphs, with_nodes
from grundy._law import Language
from grundy._misere import Genus, read_genera
from grundy._parts import spell_grids, spell_parts, spell_positions
from grundy._recipe import Recipe
from grundy._results import Answer, NumberMove, Pattern, Plot, Summary, read_answer, read_pattern
from grundy._settings import (
    DEFAULT_MAX_MOVES,
    Number,
    Path,
    Settings,
    move_count,
    number,
    spell,
    table_sizes,
    wrap_width,
)

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Part: TypeAlias = "Number | os.PathLike[str] | bytes | NetworkGraph | list[Any] | tuple[Number, ...] | NDArray[Any]"
"""A heap size, a board, a graph, a file's path or a tuple of numbers, or several."""

ResultT = TypeVar("ResultT")


class Game:
    """A game: a name such as "treblecross", a code such as "0.77", a set such as "sub:1,3,4", arithmetic such as
    "rule:n - d for d in divisors(n)", or a rule file's path.

    The keywords are the command's flags, with `max_memory` in bytes and `set` as a dict. A game keeps its tables
    between calls, releases the interpreter while it works, and stops on Ctrl-C. It pickles as its rules.
    """

    def __init__(
        self,
        game: Path,
        *,
        ring: bool = False,
        misere: bool = False,
        set: Mapping[str, Number] | None = None,
        threads: int | None = None,
        limit: Number | None = None,
        store: Path | None = None,
        max_memory: Number | None = None,
        max_positions: Number | None = None,
        conjecture: bool = False,
    ) -> None:
        settings = Settings.of(store, threads=threads, limit=limit, max_memory=max_memory, max_positions=max_positions)
        recipe = Recipe(os.fspath(game), is_rule_text=False, ring=ring, name=None, settings=settings)
        self._make(recipe._replace(conjecture=conjecture, misere=misere), set)

    @classmethod
    def from_rules(
        cls,
        text: str,
        *,
        ring: bool = False,
        misere: bool = False,
        set: Mapping[str, Number] | None = None,
        store: Path | None = None,
        conjecture: bool = False,
        **limits: Number | None,
    ) -> "Game":
        """The game that the text of a rule file states. The keywords are those of `Game`."""
        settings = Settings.of(store, **limits)
        recipe = Recipe(text, is_rule_text=True, ring=ring, name=None, settings=settings)
        game = cls.__new__(cls)
        game._make(recipe._replace(conjecture=conjecture, misere=misere), set)
        return game

    def _make(self, recipe: Recipe, parameters: Mapping[str, Number] | None = None) -> None:
        self._ring = recipe.ring
        self._conjecture = bool(recipe.conjecture)
        self._settings = recipe.settings
        self._rules = recipe.rules(parameters)
        self._width = len(self._rules.numbers)
        # A solver with a store holds its lock, so it must not outlive a call.
        self._kept_solver = _native.Solver(self._rules, self._settings) if self._settings.store is None else None
        self._turn = threading.Lock()

    def __getstate__(self) -> tuple[Any, ...]:
        # The rules' own text goes in, and not a path: whoever loads the pickle may not have the file.
        recipe = Recipe(
            source=self.code or self.rules or self._rules.built_in_name or "",
            is_rule_text=self.rules is not None,
            ring=self._ring,
            name=self.name,
            settings=self._settings,
            conjecture=self._conjecture,
            misere=self.misere,
        )
        return tuple(recipe)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._make(Recipe(*state))

    def __repr__(self) -> str:
        label = self._rules.label
        phrases = [repr(label)]
        if self._rules.in_brief != label:
            phrases.append(self._rules.in_brief)
        if self.misere:
            phrases.append("misère")
        return f"<grundy.Game {', '.join(phrases)}>"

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
        """For a game that a rule file states, the text of that file, with any parameters as they were set."""
        return self._rules.text

    @property
    def numbers(self) -> list[str]:
        """For a game stated by arithmetic, the names of the numbers that form one position."""
        return self._rules.numbers

    @property
    def misere(self) -> bool:
        """Whether whoever moves last loses, by the keyword or by the game's own rules."""
        return self._rules.is_misere

    def _ask(
        self, question: Callable[[_native.Solver], ResultT], limit: Number | None = None, of: str | None = None
    ) -> ResultT:
        """Puts `question` to a solver, under `limit` and about the family `of` if those are given.

        Threads that share a solver or a store queue.
        """
        settings = self._settings if limit is None else replace(self._settings, limit=number(limit))
        rules = self._rules if of is None else self._rules.of(_family(of))
        if self._kept_solver is None:
            with self._turn:
                return self._ask_new_solver(question, rules, settings)
        if of is not None or (settings is not self._settings and settings != self._settings):
            return self._ask_new_solver(question, rules, settings)
        with self._turn:
            return question(self._kept_solver)

    @staticmethod
    def _ask_new_solver(
        question: Callable[[_native.Solver], ResultT], rules: _native.Rules, settings: Settings
    ) -> ResultT:
        solver = _native.Solver(rules, settings)
        try:
            return question(solver)
        finally:
            solver.close()

    def _spell(self, parts: tuple[Any, ...]) -> list[str]:
        if self._width > 1:
            return [position for part in parts for position in spell_positions(part, self._width)]
        if self._rules.is_on_grids:
            return spell_parts(tuple(map(spell_grids, parts)))
        if self._rules.is_on_graphs:
            return [graph.text for graph in self._spell_graphs(parts)]
        return spell_parts(parts)

    def _spell_graphs(self, parts: tuple[Any, ...]) -> list[SpeltGraph]:
        return spell_graphs(parts, needs_direction=self._rules.built_in_name == "poset")

    def _may_conjecture(self, conjecture: bool | None) -> bool:
        return self._conjecture if conjecture is None else bool(conjecture)

    def value(self, *parts: Part, limit: Number | None = None, conjecture: bool | None = None) -> int | None:
        """The Grundy value of the sum of `parts`; in misère play, the misère value of the whole sum.

        None if the game is over or can be won at once, or if a conjecture says only that it is a win.
        """
        if self.misere:
            typed = self._spell(parts)
            return self._ask(lambda solver: solver.misere_value(typed), limit)
        return self.solve(*parts, max_moves=0, limit=limit, conjecture=conjecture).value

    def solve(
        self,
        *parts: Part,
        max_moves: Number | None = DEFAULT_MAX_MOVES,
        limit: Number | None = None,
        conjecture: bool | None = None,
        count: bool = False,
    ) -> Answer[Any]:
        """Solves the sum of `parts`: heap sizes, boards or graphs, or lists, tuples or arrays of them.

        A position of several numbers is itself a tuple or a list. `max_moves=None` lists every winning move. With
        `conjecture=True`, a conjectured period or a law may answer past the limits. With `count=True` the answer has
        a `winning_move_count`, and is never conjectured.
        """
        typed, most, may_conjecture = self._spell(parts), move_count(max_moves), self._may_conjecture(conjecture)
        if count:
            text = self._ask(lambda solver: solver.solve_and_count(typed, most), limit)
        else:
            text = self._ask(lambda solver: solver.solve(typed, most, may_conjecture), limit)
        answer = read_answer(text, NumberMove if self._width else None)
        if self._rules.is_on_graphs and answer.winning_moves:
            graphs = self._spell_graphs(parts)
            return replace(answer, winning_moves=[with_nodes(move, graphs) for move in answer.winning_moves])
        return answer

    def explain(
        self,
        *parts: Part,
        max_moves: Number | None = DEFAULT_MAX_MOVES,
        limit: Number | None = None,
        conjecture: bool | None = None,
    ) -> str:
        """The text of `grundy solve --explain`."""
        typed, count, may_conjecture = self._spell(parts), move_count(max_moves), self._may_conjecture(conjecture)
        return self._ask(lambda solver: solver.explain(typed, count, may_conjecture), limit)

    def count(
        self,
        *,
        parts: Number = 1,
        max: Number,
        min: Number = 0,
        unordered: bool = False,
        mod: Number | None = None,
        of: str | None = None,
        limit: Number | None = None,
    ) -> Counts:
        """How many sums of `parts` heaps, empty strips or members of a family, of sizes `min` to `max`, lose and win.

        With `unordered=True`, sums that differ only in the order of their parts count as one.
        """
        question = (number(parts), (number(min), number(max)), bool(unordered), None if mod is None else word(mod))
        losing, winning = self._ask(lambda solver: solver.count(*question), limit, of)
        return Counts(int(losing, 16), int(winning, 16))

    def generate(
        self,
        *,
        size: Number,
        count: Number,
        parts: Number = 1,
        outcome: Literal["win", "loss"] | None = None,
        seed: Number = 0,
        format: str | None = None,
        of: str | None = None,
        limit: Number | None = None,
    ) -> list[str]:
        """The lines of `grundy generate`: different positions, each of which `solve(*line.split())` reads.

        A grid's `size` may be text such as "4x5". With a judge's `format`, the lines are a whole input file.
        """
        if outcome not in ("win", "loss", None):
            raise InputError(f'outcome= must be "win", "loss" or None, not {outcome!r}')
        wins = None if outcome is None else outcome == "win"
        question = ((spell(size), number(count), number(parts)), wins, word(seed), format)
        return self._ask(lambda solver: solver.generate(*question), limit, of)

    @overload
    def table(
        self, n: Number, *, start: Number = 0, of: str | None = None, genus: Literal[False] = False
    ) -> "NDArray[np.uint32]": ...
    @overload
    def table(self, n: Number, *, start: Number = 0, of: str | None = None, genus: Literal[True]) -> list[Genus]: ...
    def table(
        self, n: Number, *, start: Number = 0, of: str | None = None, genus: bool = False
    ) -> "NDArray[np.uint32] | list[Genus]":
        """The values of the heaps, or empty strips, of sizes `start` to n; or those of a family `of`, such as "X{n}".

        For a game of two numbers and no family, it is the square of all positions from (start, start) to (n, n).
        With `genus=True` it is a list of each size's genus.
        """
        sizes = table_sizes(n, start)
        first, last = sizes[0], sizes[-1]
        if genus:
            return read_genera(self._ask(lambda solver: solver.genus(first, last), of=of))
        if of is None and self._rules.has_square:
            return self._ask(lambda solver: solver.square(last)).reshape(last + 1, last + 1)[first:, first:]
        return self._ask(lambda solver: solver.table(first, last), of=of)

    def kinds(self, n: Number, *, start: Number = 0) -> "dict[str, NDArray[np.uint32]]":
        """For a strip game, the values of each kind of segment, such as "X.{n}O", with `start` to n empty cells."""
        sizes = table_sizes(n, start)
        return self._ask(lambda solver: solver.kinds(sizes[0], sizes[-1]))

    def summary(self, n: Number, *, of: str | None = None) -> Summary:
        """Figures about `table(n)`, in bounded memory if the game's rare values die out."""
        last = number(n)
        return Summary(**json.loads(self._ask(lambda solver: solver.summary(last), of=of)))

    @overload
    def pattern(self, limit: Number | None = None, *, of: str | None = None, emit: None = None) -> Pattern: ...
    @overload
    def pattern(self, limit: Number | None = None, *, of: str | None = None, emit: Language) -> str: ...
    def pattern(
        self, limit: Number | None = None, *, of: str | None = None, emit: Language | None = None
    ) -> Pattern | str:
        """Finds the pattern in the values up to size `limit`, and proves it if it can.

        With `emit="cpp"`, "python" or "rust", it is source to paste into a solution instead.
        """
        if emit is not None:
            return self._ask(lambda solver: solver.emit(emit), limit, of)
        return read_pattern(self._ask(_native.Solver.pattern, limit, of))

    def plot(self, n: Number, wrap: Number | None = None, *, of: str | None = None) -> Plot:
        """The values of sizes 0 to n, against size or in rows of `wrap`. A square is drawn as a map."""
        last, width = number(n), wrap_width(wrap)
        return Plot(self.name, self._ask(lambda solver: solver.plot(last, width), of=of))


def _family(of: object) -> str:
    if not isinstance(of, str):
        raise TypeError('of= takes a position that holds {n}, such as "X{n}"; only a move function takes a function')
    return of
