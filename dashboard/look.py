"""The shared look: the palette, `show_figure` for Plotly, and the classes in styles.css.

The colours differ under each kind of colour blindness, and read on light and dark backgrounds.
"""

from pathlib import Path
from typing import TYPE_CHECKING

import streamlit as st

if TYPE_CHECKING:
    from plotly.graph_objects import Figure
    from streamlit.delta_generator import DeltaGenerator

ACCENT = "#2b8a99"
RAISES = "#d9730d"
LOWERS = "#3b82d0"
NEUTRAL = "#84939b"
SERIES = (ACCENT, RAISES, "#b565a7", LOWERS, "#a89400", NEUTRAL, "#d1495b")

STYLES = "".join(
    (Path(__file__).parent / name).read_text("utf-8")
    for name in ("styles.css", "explanation/styles.css")
)


def apply_styles() -> None:
    st.html(f"<style>{STYLES}</style>")


def split(*widths: float, key: str) -> "list[DeltaGenerator]":
    """Columns that stack where they would be cramped, as on a tablet."""
    return list(st.container(key=f"pl-split-{key}").columns(widths, gap="large"))


def show_figure(figure: "Figure", alt: str, key: str | None = None) -> None:
    """Draw a figure in the page's theme. `alt` says what it shows, for a screen reader."""
    figure.update_layout(
        colorway=SERIES,
        paper_bgcolor="rgba(0,0,0,0)",
        plot_bgcolor="rgba(0,0,0,0)",
        dragmode=False,
    )
    st.plotly_chart(figure, key=key, alt=alt, config={"displayModeBar": False})
