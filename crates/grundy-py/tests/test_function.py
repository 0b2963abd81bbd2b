import pickle
from collections.abc import Hashable, Iterator

import pytest

import grundy


@grundy.game
def split(n):
    for a in range(1, (n + 1) // 2):
        yield grundy.Sum(a, n - a)


def test_a_function_agrees_with_its_code():
    assert list(split.table(300)) == list(grundy.Game("grundy").table(300))
    for heaps in [(6, 7), (6, 6), (20, 9, 3)]:
        by_function, by_code = split.solve(*heaps), grundy.Game("grundy").solve(*heaps)
        assert (by_function.outcome, by_function.value) == (by_code.outcome, by_code.value)
        assert [vars(move) for move in by_function.winning_moves] == [vars(move) for move in by_code.winning_moves]


def test_any_hashable_positions_nested_sums_and_immediate_wins():
    options = {"start": [grundy.Sum("one", grundy.Sum(frozenset(), 2**70)), "hot"], "one": [()], "hot": [grundy.WIN]}
    game = grundy.game(options.get)
    assert (game.value("start"), game.value("hot"), game.value(grundy.Sum("one", "start"))) == (0, None, 1)
    assert game.solve("one", "hot").winning_moves == [grundy.FunctionMove(part=2, leaves=None)]


def test_a_million_moves_deep():
    assert grundy.game(lambda n: [n - 1] if n else []).value(1_000_001) == 1


def test_a_loop_is_shown():
    with pytest.raises(ValueError, match="'a' -> 'b' -> 'a'"):
        grundy.game({"a": ["b"], "b": ["a"]}.get).value("a")


def test_the_users_exception_passes_unchanged_and_the_game_goes_on():
    errors = [KeyError("mine")]

    @grundy.game
    def flaky(n):
        if n == 3 and errors:
            raise errors.pop()
        yield from range(n)

    mine = errors[0]
    with pytest.raises(KeyError) as raised:
        flaky.value(6)
    assert raised.value is mine
    assert flaky.value(6) == 6


def test_an_endless_game_meets_the_limit():
    with pytest.raises(grundy.LimitError):
        grundy.game(max_positions=1000)(lambda n: [n + 1]).value(0)


def test_pickling():
    assert pickle.loads(pickle.dumps(split)) is split
    assert pickle.loads(pickle.dumps(grundy.game(range))).value(5) == 5
    assert pickle.loads(pickle.dumps([grundy.WIN, grundy.Sum(1, 2)])) == [grundy.WIN, grundy.Sum(1, 2)]


def threatened(n: int) -> Iterator[Hashable]:
    if n == 2:
        yield grundy.WIN
    yield from range(max(0, n - 3), n)


@pytest.mark.parametrize("parts", [(5,), (8, 4, 8), (4, 4)])
def test_a_function_is_explained_as_its_rule_is(parts: tuple[int, ...]) -> None:
    rule = grundy.Game("rule:WIN if n == 2; n - 3; n - 2; n - 1")
    assert grundy.game(threatened).explain(*parts) == rule.explain(*parts)


def test_an_explanation_finds_each_smaller_value_among_many_options() -> None:
    options: dict[Hashable, list[Hashable]] = {"top": [*range(2000), "last"], "last": [0]}
    text = grundy.game(lambda position: options.get(position)).explain("top")
    assert "    1 after 'top' -> 'last'\n" in text


def test_wins_at_once_and_misere_play_are_explained() -> None:
    assert "part 2 has the move WIN" in grundy.game(threatened).explain(7, 2)
    misere = grundy.game(threatened, misere=True)
    for n in range(1, 9):
        assert f"has misère value {misere.value(n, 1)} = mex" in misere.explain(n, 1)


def test_a_function_is_plotted_without_its_gaps() -> None:
    game = grundy.game(threatened)
    assert game.plot(9, wrap=5).svg.count('font-size="11"') == 9
    assert "conjectured: period 4" in game.plot(100, of=lambda n: n + 10).svg
    assert "Misère values" in grundy.game(threatened, misere=True).plot(9).svg
    with pytest.raises(grundy.InputError, match="wrap="):
        game.plot(9, wrap=0)
