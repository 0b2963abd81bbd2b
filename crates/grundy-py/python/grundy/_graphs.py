"""Graphs as the native module reads them. NetworkX is never imported: its graphs are known by their methods."""

import os
from collections.abc import Hashable, Iterable, Iterator
from typing import Any, NamedTuple, Protocol, runtime_checkable
from urllib.parse import quote

from grundy._errors import InputError
from grundy._results import GraphMove


@runtime_checkable
class NetworkGraph(Protocol):
    """What is used of a NetworkX graph."""

    def __iter__(self) -> Iterator[Any]: ...

    @property
    def edges(self) -> Iterable[Any]: ...

    def is_directed(self) -> bool: ...


class SpeltGraph(NamedTuple):
    """One part of a sum."""

    text: str
    nodes: dict[str, Hashable]
    """For a NetworkX graph, its nodes by their names."""


def spell_graphs(argument: object, *, needs_direction: bool) -> list[SpeltGraph]:
    """The graphs in `argument`: text, a path, a NetworkX graph, graph6 as bytes, or a list or tuple of those."""
    if isinstance(argument, (list, tuple)):
        return [graph for item in argument for graph in spell_graphs(item, needs_direction=needs_direction)]
    if isinstance(argument, os.PathLike):
        return [SpeltGraph(os.fsdecode(argument), {})]
    if isinstance(argument, bytes):
        argument = argument.decode(errors="replace")
    if isinstance(argument, str):
        words = [argument] if os.path.isfile(argument) else argument.split() or [""]
        return [SpeltGraph(word, {}) for word in words]
    if not isinstance(argument, NetworkGraph):
        raise TypeError(f'a graph is a NetworkX graph, a path, or text such as "grid:3x7", and not {argument!r}')
    if needs_direction and not argument.is_directed():
        raise InputError("a poset needs a directed graph, such as a networkx.DiGraph")
    return [_spell_network(argument)]


def _spell_network(graph: NetworkGraph) -> SpeltGraph:
    nodes = {str(node): node for node in graph}
    if len(nodes) < sum(1 for _ in graph):
        # Some nodes print alike, as 1 and "1" do.
        nodes = {str(place): node for place, node in enumerate(graph)}
    words = {node: _escape(name) for name, node in nodes.items()}
    # The edges of a multigraph have a key after their ends.
    edges = [f"{words[start]}-{words[end]}" for start, end, *_ in graph.edges]
    return SpeltGraph("edges:" + ",".join([*words.values(), *edges]), nodes)


def _escape(name: str) -> str:
    """`name` as the notation `edges:` has it, in which a lone % is the empty name."""
    return quote(name, safe="").replace("-", "%2D") or "%"


def with_nodes(move: GraphMove, graphs: list[SpeltGraph]) -> GraphMove:
    """`move`, with a NetworkX graph's own nodes in place of their names."""
    nodes = graphs[move.part - 1].nodes
    return GraphMove(move.part, [nodes.get(name, name) for name in move.takes])
