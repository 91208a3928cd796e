import re

import pytest

from postlens.core.evaluation.results import evaluate
from postlens.core.heads.versions import Change
from postlens.core.report import wording
from postlens.core.report.documents import board_report, model_card
from tests.core.heads.invented import HOSTILE, LEVELS, invented_bundle, invented_head

pytestmark = pytest.mark.usefixtures("few_resamples")

PROBE = {"head": "worry", "value": 0.11, "n": 200, "better": "lower"}
FALLS = {"10": 2.34, "20": 3.07}
REPORTS = {
    "probes": [
        PROBE | {"probe": "Follows length", "goal": None, "met": None},
        PROBE | {"probe": "Everyday posts flagged", "goal": 0.03, "met": False},
    ],
    "evidence": {
        "faithfulness": {
            "head": "worry",
            "posts": 12,
            "methods": [{"method": "Effects", "comprehensiveness": FALLS, "sufficiency": FALLS}],
        },
        "rationales": [
            {
                "head": "worry",
                "posts": 9,
                "method": "Effects",
                "auroc": 0.789,
                "average_precision": 0,
            }
        ],
    },
}


def without_plotly(html):
    return html[html.rindex("<body>") :]


def test_the_report_and_the_card_give_the_same_figures_and_failures():
    bundle = invented_bundle(invented_head(), invented_head("mood", LEVELS), **REPORTS)
    results = {name: evaluate(head) for name, head in bundle.heads.items()}
    report, card = (
        without_plotly(board_report(bundle, results, [], 0.05)),
        model_card(bundle, results),
    )
    figures = (results["worry"].metrics["mcc"], results["mood"].level_metrics["quadratic_kappa"])
    for document in (report, card):
        for expected in (bundle.version, "Not clinically validated", "CC0", "2.34", "0.789"):
            assert expected in document
        assert all(wording.with_interval(figure.head) in document for figure in figures)
        assert document.index("Missed: at most 0.03") < document.index("Follows length")
    assert "Of 1 goals set for tests of likely failures, 1 were missed" in report
    assert report.count("Plotly.newPlot") == 5 + 8


def test_a_bare_report_escapes_users_words_and_says_what_is_unmeasured():
    head = invented_head(title=HOSTILE, data=HOSTILE)
    change = Change(1, "2026-01-02T03:04:05+00:00", HOSTILE, HOSTILE, "abc", None)
    bundle, results = invented_bundle(head), {"worry": evaluate(head)}
    report = without_plotly(board_report(bundle, results, [change], 0.05))
    assert "<img" not in report
    assert report.count("&lt;img") == 5
    assert not re.search(r"(?<!\\)[<\[*]", model_card(bundle, results))
    for absent in ("No tests of particular", "No measurements of the expl", "No reviewer has"):
        assert absent in report
    assert set(re.findall('href="#(.+?)"', report)) == set(re.findall('<h2 id="(.+?)"', report))
    items = re.findall(r"<tr><td>(\d+)[a-g]?</td>", report[report.index('id="tripod+ai"') :])
    assert (len(items), len(set(items))) == (52, 27)
    assert "<td>Ethical approval</td><td></td><td></td>" in report
