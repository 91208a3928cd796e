"""This tab's readings. They hold a post, so they live in its session and in no shared cache."""

from typing import TYPE_CHECKING

import streamlit as st

from postlens.dashboard.resources import get_analyzer

if TYPE_CHECKING:
    from postlens.core.explain.reading import Reading

_READINGS = "inspect.readings"


def read(text: str, slot: str) -> "Reading":
    """The reading of `text`. Each slot keeps its last, so changing head or K encodes nothing."""
    analyzer = get_analyzer()
    kept = st.session_state.setdefault(_READINGS, {})
    wanted = (text, analyzer.bundle.version)
    if slot not in kept or kept[slot][0] != wanted:
        with st.spinner("Reading"):
            kept[slot] = (wanted, analyzer.read(text))
    reading: Reading = kept[slot][1]
    return reading


def forget() -> None:
    st.session_state.pop(_READINGS, None)
