"""Proofs. Each node holds bounds on its exact result, and is proven when they meet."""

from games.ai.kernels.jit import inline
from games.ai.kernels.rules import WIN
from games.ai.kernels.tree import Node, Nodes, best_child, children, is_proven

_RETIRED = -1e9  # the pull of a move that needs no more visits


@inline
def prove(node: Node, result: int, plies: int) -> None:
    node.score, node.doubt, node.plies = result / WIN, 0, plies
    node.at_least = node.at_most = result


@inline
def tighten_bounds(nodes: Nodes, node: Node) -> bool:
    """Take a node's bounds from its replies, and retire proven ones. Returns if they changed."""
    at_least = at_most = WIN
    for index in children(node):
        at_least = min(at_least, WIN - nodes[index].at_most)
        at_most = min(at_most, WIN - nodes[index].at_least)
        if is_proven(nodes[index]):
            nodes[index].pull = _RETIRED
    changed = at_least != node.at_least or at_most != node.at_most
    node.at_least, node.at_most = at_least, at_most
    if is_proven(node):
        node.plies = nodes[best_child(nodes, node)].plies + 1
    return bool(changed)


@inline
def within_bounds(node: Node, score: float) -> float:
    return float(min(max(score, node.at_least / WIN), node.at_most / WIN))
