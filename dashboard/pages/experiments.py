"""The Experiments page: what each part of CNSGL and DepressionX is worth."""

import streamlit as st

from postlens.core.experiments.results import SHIPPED, load_results, own_results_folder
from postlens.dashboard.experiments import sections
from postlens.dashboard.text import note

st.title("Experiments", anchor=False)
note(
    "What each part of the two papers, CNSGL and DepressionX, is worth. These are small models "
    "trained for comparison, so their figures are not those of the model that scores your posts."
)

folders = {"Shipped with Postlens": SHIPPED, "Run on this machine": own_results_folder()}
source = next(iter(folders))
if any(own_results_folder().glob("*.json")):
    source = st.radio("Results", list(folders), horizontal=True)
results = load_results(folders[source])

panels = {
    "Continual learning": sections.show_continual,
    "Ablations": sections.show_ablations,
    "Knowledge infusion": sections.show_infusion,
    "Baselines": sections.show_baselines,
    "Sweeps and search": sections.show_settings,
}
tabs = st.tabs(list(panels), key="experiments.panel", on_change="rerun")
for tab, show in zip(tabs, panels.values(), strict=True):
    if tab.open:
        with tab:
            show(results)
