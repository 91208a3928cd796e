"""The Board report page: one offline file to hand to a safety board."""

import streamlit as st

from postlens.core.heads.versions import history
from postlens.core.report import tables, wording
from postlens.core.report.documents import board_report
from postlens.dashboard.downloads import download_button
from postlens.dashboard.heads.results import results_of
from postlens.dashboard.heads.threshold import ask_prevalence
from postlens.dashboard.resources import get_bundle, pinned_bundle
from postlens.dashboard.text import note, show_table

st.title("Board report")
note(
    "One file for a safety board, which opens without a network and holds no post. It covers "
    "intended use, each head's data and results, known failures, the explanations, reviewers' "
    "agreement and every change. It is mapped to TRIPOD+AI, with blanks for a person to fill."
)
bundle = get_bundle()
with st.container(width=420):
    prevalence = ask_prevalence()
if st.button("Prepare the report", type="primary"):
    with st.spinner("Measuring each head and drawing its curves…"):
        measured = {name: results_of(bundle, name) for name in bundle.heads}
        html = board_report(bundle, measured, [] if pinned_bundle() else history(), prevalence)
    name = f"postlens-report-{bundle.version}.html"
    download_button("Download the report", html, name, "text/html")
st.subheader("What it will say")
show_table(*tables.overview(bundle))
note(wording.METHOD)
