"""Source to paste, from games and from move functions."""

import pytest

import grundy


def defined(source):
    names = {}
    exec(source, names)
    return names


def test_a_game_gives_a_whole_solution():
    game = grundy.Game("treblecross")
    # The kinds of segment are then met in another order.
    game.solve("X" + "." * 60 + "X")
    source = defined(game.pattern(emit="python", limit=100))
    for board in ["X.X", ".....", "X" + "." * 70 + "X...X"]:
        answer = game.solve(board)
        assert source["wins"](board) == (answer.outcome == "win")
        assert source["winning_cells"](board) == [move.cell for move in answer.winning_moves]
    assert "pub fn wins" in grundy.Game("kayles").pattern(emit="rust")
    with pytest.warns(RuntimeWarning, match="two ends"):
        grundy.Game("nmttt", ring=True).pattern(emit="cpp")
    with pytest.raises(grundy.InputError, match="cpp, python or rust"):
        game.pattern(emit="cobol")


def test_a_move_function_gives_its_period_or_law_or_table():
    periodic = grundy.game(lambda n: [grundy.WIN] if n == 2 else range(max(n - 3, 0), n))
    source = periodic.pattern(emit="python")
    assert "conjectured" in source.splitlines()[0]
    assert defined(source)["grundy"](10**18) == periodic.value(400)
    assert defined(source)["wins"]([2, 2])

    half = grundy.game(lambda n: range(n - n // 2, n))
    assert defined(half.pattern(emit="python"))["grundy"](10**18) == 5 * 10**17

    squares = grundy.game(lambda n: [n - k * k for k in range(1, n + 1) if k * k <= n])
    table = defined(squares.pattern(300, emit="python"))["grundy"]
    assert [table(n) for n in range(301)] == list(squares.table(300))
    with pytest.raises(grundy.InputError, match="proved quotient"):
        grundy.game(misere=True)(range).pattern(emit="python")


def test_a_move_function_counts_its_winning_moves():
    answer = grundy.game(range).solve(5, 6, 7, max_moves=1, count=True)
    assert (answer.winning_move_count, len(answer.winning_moves), answer.more_moves) == (3, 1, True)
