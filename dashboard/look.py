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
_LOGO = f"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 140 32" width="140" height="32">
<g fill="none" stroke="{ACCENT}" stroke-width="2.5" stroke-linecap="round">
<circle cx="13" cy="14" r="10"/><path d="M20.5 21.5 27 28M9 11.5h8M9 16.5h5"/></g>
<text x="35" y="23" fill="{ACCENT}" font-family="sans-serif" font-size="20" font-weight="600"
>Postlens</text></svg>"""


def apply_styles() -> None:
    st.logo(_LOGO, size="large")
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
