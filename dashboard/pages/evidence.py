"""The Evidence page."""

import streamlit as st

st.title("Evidence")
