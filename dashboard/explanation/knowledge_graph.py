"""A post's top-K knowledge subgraph, drawn with pyvis."""

import json
from collections.abc import Collection, Sequence
from pathlib import Path

from jinja2 import FileSystemLoader
from pyvis.network import Network

from postlens.core.records import ConceptLink, SubgraphEdge
from postlens.dashboard.look import NEUTRAL

_LINKED = {"color": "#1b6a76", "font": {"color": "#ffffff"}}
_NEIGHBOUR = {"color": "#dde6e9", "font": {"color": "#1b2a30"}}
_OPTIONS = {
    "nodes": {"margin": 8, "widthConstraint": {"maximum": 115}, "font": {"size": 14}},
    "edges": {
        "color": {"color": NEUTRAL, "inherit": False},
        "font": {"size": 12, "strokeWidth": 0},
        "arrows": {"to": {"scaleFactor": 0.6}},
        "smooth": False,
    },
    "interaction": {"zoomView": False},  # or it would swallow the page's scrolling
    "physics": {"enabled": False},
}
_CURVED = {"type": "curvedCW", "roundness": 0.3}
_COLUMN, _ROW = 260, 62  # pixels


def subgraph_html(
    edges: Sequence[SubgraphEdge], concepts: Sequence[ConceptLink]
) -> tuple[str, int]:
    """A page with everything inline, and its height. It never holds the post's words."""
    summaries = {link.concept: link.summary for link in concepts}
    places = lay_out(edges, summaries)
    network = Network(directed=True)
    for name, (column, row) in places.items():
        style = _LINKED | {"title": summaries[name]} if name in summaries else _NEIGHBOUR
        network.add_node(name, shape="box", x=column * _COLUMN, y=row * _ROW, **style)
    pairs = [{edge.source, edge.target} for edge in edges]
    for edge, pair in zip(edges, pairs, strict=True):
        # A straight line would run through other concepts, or over another link.
        crosses_one_gap = abs(places[edge.source][0] - places[edge.target][0]) == 1
        network.add_edge(
            edge.source,
            edge.target,
            label=edge.relation,
            width=1 + 2 * edge.weight,
            smooth=False if crosses_one_gap and pairs.count(pair) == 1 else _CURVED,
        )
    network.set_options(json.dumps(_OPTIONS))
    folders = [Path(__file__).parent / "templates", network.template_dir]
    network.templateEnv.loader, network.path = FileSystemLoader(folders), "network.jinja"
    rows = max(row for _, row in places.values()) + 1.5
    return network.generate_html(), round(rows * _ROW)


def lay_out(edges: Sequence[SubgraphEdge], linked: Collection[str]) -> dict[str, tuple[int, float]]:
    """Each concept's column and row: the post's own down the middle, neighbours either side.

    A force layout spreads the pieces of so sparse a graph until no label can be read.
    """
    hubs: dict[str, list[str]] = {}
    for edge in edges:
        ends = [edge.source, edge.target]
        for hub in [end for end in ends if end in linked] or [edge.source]:
            hubs.setdefault(hub, []).extend(ends)
    places: dict[str, tuple[int, float]] = {}
    top = 0
    for hub, ends in hubs.items():
        around = [end for end in dict.fromkeys(ends) if end not in hubs and end not in places]
        rows = max(1, (len(around) + 1) // 2)
        places[hub] = (0, top + (rows - 1) / 2)
        for index, name in enumerate(around):
            places[name] = (-1 if index % 2 else 1, top + index // 2)
        top += rows
    return places
