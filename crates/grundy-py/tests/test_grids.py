import pickle

import numpy as np
import pytest

import grundy


def test_a_move_has_the_cells_that_it_changes():
    answer = grundy.Game("cram").solve("1x1", "X../XXX")
    assert (answer.outcome, answer.value) == ("win", 1)
    assert answer.winning_moves == [grundy.GridMove(part=2, changes=[(1, 2, "X"), (1, 3, "X")])]


def test_a_grid_is_a_size_rows_lines_cells_or_a_file(tmp_path):
    cram = grundy.Game("cram")
    path = tmp_path / "my board.txt"
    path.write_text("X...\n....\n....\n")
    lines = """
        X . . .
        . . . .
        . . . .
    """
    expected = cram.solve("X.../..../....")
    cells = [list("X..."), list("...."), list("....")]
    for grid in [path, str(path), lines, [path], cells, np.array(cells)]:
        assert cram.solve(grid) == expected
    assert cram.value("4x5") == 2
    assert cram.value(["4x5", "1x2"]) == 3


def test_a_family_of_grids_has_tables_and_patterns():
    cram = grundy.Game("cram")
    assert list(cram.table(40, of="1x{n}")) == list(grundy.Game("dawsons-kayles").table(40))
    pattern = cram.pattern(limit=200, of="1x{n}")
    assert (pattern.status, pattern.period) == ("conjectured", 34)
    with pytest.raises(grundy.InputError, match="of="):
        cram.table(5)


def test_an_explanation_draws_the_grid():
    assert "1  .  .  X  .  ." in grundy.Game("cram").explain("..X..")


@pytest.mark.parametrize("name", ["cram", "clobber", "nogo", "chomp"])
def test_a_game_on_grids_pickles(name):
    game = grundy.Game(name)
    grid = "XOX/OXO" if name == "clobber" else "2x3"
    copy = pickle.loads(pickle.dumps(game))
    assert (copy.name, copy.solve(grid)) == (game.name, game.solve(grid))


def test_mistakes_and_limits():
    with pytest.raises(grundy.InputError, match="equally long"):
        grundy.Game("cram").solve("../.")
    with pytest.raises(grundy.LimitError, match="max_positions"):
        grundy.Game("cram", max_positions=1000).solve("15x15")
