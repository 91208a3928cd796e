"""`download_button`, the one way that a file leaves the dashboard."""

from collections.abc import Callable

import streamlit as st


def download_button(
    label: str,
    data: str | bytes | Callable[[], str | bytes],
    file_name: str,
    mime: str | None = None,
    *,
    key: str | None = None,
    on_click: Callable[[], None] | None = None,
) -> None:
    """Offer a file. With login, the server's guard refuses its address to strangers.

    Give `data` as a function to build the file only when it is asked for. That function runs
    outside the page, so it can call neither Streamlit nor `current_user`; `on_click` can.
    """
    st.download_button(
        label,
        data,
        file_name,
        mime,
        key=key,
        on_click=on_click or "ignore",
        icon=":material/download:",
    )
