import functools
import pickle

import networkx
import pytest

import grundy


def test_networkx_graphs_against_a_plain_search():
    game = grundy.Game("node-kayles")
    for seed in range(20):
        graph = networkx.gnp_random_graph(18, 0.25, seed=seed)

        @functools.cache
        def value(left, graph=graph):
            options = {value(left - {node, *graph[node]}) for node in left}
            return min(set(range(len(options) + 1)) - options)

        whole = frozenset(graph)
        answer = game.solve(graph)
        assert answer.value == value(whole)
        winning = [[node] for node in graph if value(whole - {node, *graph[node]}) == 0]
        assert [move.takes for move in answer.winning_moves] == winning


def test_moves_hold_the_graphs_own_nodes():
    game = grundy.Game("node-kayles")
    for middle in [(0, -1), "", "a-b, 50% é", "1", 2.5]:
        answer = game.solve("cycle:4", networkx.MultiGraph([(1, middle), (middle, "z"), (middle, "z")]))
        assert answer.winning_moves == [grundy.GraphMove(2, [middle])]
    assert grundy.Game("arc-kayles").solve(networkx.path_graph(2)).winning_moves == [grundy.GraphMove(1, [0, 1])]


def test_families_are_those_of_networkx():
    game = grundy.Game("arc-kayles")
    assert game.value(networkx.grid_2d_graph(4, 5)) == game.value("grid:4x5") == 2
    assert game.value(networkx.petersen_graph(), "petersen:5,2") == 0


@pytest.mark.parametrize("size", [5, 40, 70])
def test_graph6_is_that_of_networkx(size):
    game, graph = grundy.Game("node-kayles"), networkx.gnp_random_graph(size, 0.6, seed=size)
    for written in [networkx.to_graph6_bytes(graph), networkx.to_sparse6_bytes(graph)]:
        assert game.explain(written) == game.explain(graph)


def test_a_poset_needs_directions_and_no_cycle():
    poset = grundy.Game("poset")
    assert poset.value(networkx.path_graph(5, networkx.DiGraph)) == 5
    with pytest.raises(grundy.InputError, match="DiGraph"):
        poset.solve(networkx.path_graph(5))
    with pytest.raises(grundy.InputError, match="cycle"):
        poset.solve(networkx.cycle_graph(3, networkx.DiGraph))


def test_files_tables_pickles_and_limits(tmp_path):
    game = pickle.loads(pickle.dumps(grundy.Game("node-kayles")))
    path = tmp_path / "my graph.txt"
    networkx.write_edgelist(networkx.path_graph(3), path)
    assert game.solve(path).winning_moves == game.solve(str(path)).winning_moves == [grundy.GraphMove(1, ["1"])]
    assert list(game.table(8, start=1, of="grid:3x{n}")) == [2, 1, 1, 0, 3, 3, 2, 2]
    with pytest.raises(grundy.LimitError, match="256"):
        game.solve(networkx.path_graph(257))
    with pytest.raises(TypeError, match="NetworkX"):
        game.solve([(1, 2)])
