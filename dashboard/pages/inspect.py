"""The Inspect page."""

import streamlit as st

st.title("Inspect")
