import json

import pytest
from streamlit.testing.v1 import AppTest

from postlens.core.experiments.results import (
    SHIPPED,
    Result,
    Table,
    load_results,
    own_results_folder,
)
from postlens.dashboard import app
from tests.dashboard.test_inspect import shown

RESULTS = load_results(SHIPPED)


def experiments(panel):
    page = AppTest.from_file(app.__file__, default_timeout=120).run()
    page.session_state["experiments.panel"] = panel
    page.switch_page("pages/experiments.py").run()
    assert not page.exception
    return page


def charts(page):
    return [json.loads(chart.proto.spec)["data"] for chart in page.get("plotly_chart")]


@pytest.mark.parametrize(
    ("panel", "name", "table", "drawn"),
    [
        ("Continual learning", "continual", "summary", 4),
        ("Ablations", "cnsgl", "validation", 0),
        ("Knowledge infusion", "umap", "parting", 3),
        ("Baselines", "published", "d2", 0),
        ("Sweeps and search", "search", "test", 5),
    ],
)
def test_a_fresh_install_draws_the_shipped_results(panel, name, table, drawn):
    page = experiments(panel)
    words = shown(page)
    assert all(cell in words for row in RESULTS[name].tables[table].cells()[1] for cell in row)
    assert len(charts(page)) == drawn


def test_the_matrix_and_the_curves_follow_their_choices():
    page, methods = experiments("Continual learning"), RESULTS["continual"].details["methods"]
    _, method, task = page.selectbox
    method.set_value("lwf")
    page.session_state["experiments.panel"] = "Continual learning"
    task.set_value("suicide").run()
    _, _, (matrix,), curves = charts(page)
    assert matrix["z"] == methods["lwf"]["matrix"]
    assert [curve["y"] for curve in curves] == [one["roc"]["suicide"] for one in methods.values()]


def test_a_users_own_run_is_offered_and_what_it_lacks_is_named():
    table = Table("Mine", "A note.", "Model", {"<b>own</b>": {"F1": [0.25, 0.75]}})
    Result("baselines", "How.", {"test": table}).save(own_results_folder())
    page = experiments("Baselines")
    page.session_state["experiments.panel"] = "Baselines"
    words = shown(page.radio[0].set_value("Run on this machine").run())
    assert "<b>own</b>" in words
    assert "0.500 ± 0.354" in words
    assert "postlens experiment published" in words
