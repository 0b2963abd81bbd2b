"""Counts of moves and of sums, and generated positions."""

import pytest

import grundy


def test_winning_moves_are_counted_as_they_are_listed() -> None:
    kayles = grundy.Game("kayles")
    listed = kayles.solve(500, 7, max_moves=None)
    assert listed.winning_move_count is None
    assert kayles.solve(500, 7, max_moves=0, count=True).winning_move_count == len(listed.winning_moves)
    assert repr(kayles.solve(1, 1, count=True)).endswith("more_moves=False, winning_move_count=0)")


def test_counts_are_integers_of_any_length() -> None:
    assert grundy.Game("sub:squares").count(parts=3, max=29, unordered=True) == grundy.Counts(1160, 3800)
    nim = grundy.Game("nim")
    counts = nim.count(parts=10_000, max=7)
    assert (counts.losing, counts.winning) == (8**9999, 7 * 8**9999)
    assert "bits" in repr(counts)
    assert nim.count(parts=1e18, max=7, mod=2**61 - 1).losing == pow(8, 10**18 - 1, 2**61 - 1)
    with pytest.raises(grundy.LimitError, match="mod="):
        nim.count(parts=1e9, max=7)


def test_generated_lines_have_their_outcome() -> None:
    for game, size in [(grundy.Game("treblecross"), 50), (grundy.Game("nim"), 1e18), (grundy.Game("cram"), "3x4")]:
        lines = game.generate(size=size, count=5, parts=2, outcome="loss", seed=3)
        assert [game.solve(*line.split()).outcome for line in set(lines)] == ["loss"] * 5
    assert grundy.Game("nmttt").generate(size=9, count=4, format="uva11534")[0] == "4"
    with pytest.raises(grundy.InputError, match="outcome="):
        grundy.Game("nim").generate(size=9, count=1, outcome="draw")  # type: ignore[arg-type]
