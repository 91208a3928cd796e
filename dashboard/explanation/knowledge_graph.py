"""A post's top-K knowledge subgraph, drawn with pyvis."""

import json
from collections.abc import Sequence
from pathlib import Path

from jinja2 import FileSystemLoader
from pyvis.network import Network

from postlens.core.records import ConceptLink, SubgraphEdge
from postlens.dashboard.look import NEUTRAL

_LINKED = {"color": "#1b6a76", "font": {"color": "#ffffff"}}
_NEIGHBOUR = {"color": "#dde6e9", "font": {"color": "#1b2a30"}}
_OPTIONS = {
    "nodes": {"margin": 9, "widthConstraint": {"maximum": 120}, "font": {"size": 15}},
    "edges": {
        "color": {"color": NEUTRAL, "inherit": False},
        "font": {"size": 12, "strokeWidth": 0},
        "arrows": {"to": {"scaleFactor": 0.6}},
    },
    "layout": {"randomSeed": 1},
    "interaction": {"zoomView": False},  # or it would swallow the page's scrolling
    "physics": {
        "solver": "barnesHut",
        "barnesHut": {"springLength": 150, "gravitationalConstant": -3500, "avoidOverlap": 0.3},
        "stabilization": {"iterations": 250},
    },
}


def subgraph_html(edges: Sequence[SubgraphEdge], concepts: Sequence[ConceptLink]) -> str:
    """A page with everything inline. It holds the graph's own words, never the post's."""
    summaries = {link.concept: link.summary for link in concepts}
    network = Network(directed=True)
    for name in dict.fromkeys(end for edge in edges for end in (edge.source, edge.target)):
        style = _LINKED | {"title": summaries[name]} if name in summaries else _NEIGHBOUR
        network.add_node(name, shape="box", **style)
    for edge in edges:
        network.add_edge(
            edge.source,
            edge.target,
            label=edge.relation.replace("_", " "),
            width=1 + 2 * edge.weight,
        )
    network.set_options(json.dumps(_OPTIONS))
    folders = [Path(__file__).parent / "templates", network.template_dir]
    network.templateEnv.loader, network.path = FileSystemLoader(folders), "network.jinja"
    html: str = network.generate_html()
    return html
