from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from postlens.core.heads import versions
from postlens.core.report.documents import board_report
from postlens.core.review.store import open_store
from postlens.dashboard import identity, pages, resources
from postlens.dashboard.heads import changes
from postlens.dashboard.heads.figures import reliability_figure
from postlens.models.bundle import Bundle
from tests.core.heads.invented import invented_bundle, invented_head, labelled_rows, write_rows
from tests.core.review.filling import Filler, act

pytestmark = pytest.mark.usefixtures("few_resamples")


@pytest.fixture(autouse=True)
def bundle():
    versions.activate(invented_bundle(), "first", "Started.")


def open_page(name, section=None):
    page = AppTest.from_file(Path(pages.__file__).with_name(f"{name}.py"), default_timeout=60)
    page.session_state["heads.name"] = "mood"
    if section:
        page.session_state["heads.section"] = section
    assert not page.run().exception
    return page


def text_of(page):
    return " ".join(element.proto.body for element in page.get("html"))


@pytest.mark.parametrize(
    ("section", "expected"),
    [
        ("Accuracy", "Quadratic kappa"),
        ("Threshold", "In every 1,000 posts"),
        ("Calibration", "calibration slope"),
        ("Subgroups", "north"),
        ("Data and limits", "Not clinically validated"),
        ("History", "Started."),
    ],
)
def test_each_section_of_the_heads_page(section, expected):
    assert expected in text_of(open_page("heads", section))


def test_the_posts_that_would_move_are_listed_and_decisions_reach_the_report(tmp_path):
    bundle, store = Bundle.load(versions.active_bundle()), open_store()
    Filler(store, bundle, tmp_path)(near={"mood": 0.49}, far={"mood": 0.0}, seen={"mood": 0.9})
    act(store, "seen", "dismiss")
    shown = text_of(open_page("heads", "Threshold"))
    assert "Of 2 undecided posts, 1 would gain this flag" in shown
    assert "<td>near</td>" in shown
    assert "reviewers dismissed</td><td>1 of 1" in board_report(bundle, {}, [], 0.05)


def test_an_ordinal_head_is_checked_against_labels_matched_to_its_levels(tmp_path):
    rows = [
        row | {"label": "Severe"} if row["label"] == "Sleep" else row for row in labelled_rows()
    ]
    upload = ("own.csv", write_rows(tmp_path / "own.csv", rows).read_bytes(), "text/csv")
    page = open_page("heads", "Check on your file")
    page.file_uploader[0].set_value([upload])
    page.session_state["heads.section"] = "Check on your file"
    chosen = {box.label: box.value for box in page.run().multiselect}
    assert (chosen["Labels that mean severe"], chosen["Labels that mean mild"]) == (["Severe"], [])
    assert not list(tmp_path.glob("home/uploads/*"))


def test_a_reviewer_can_look_but_not_change(monkeypatch):
    monkeypatch.setattr(identity, "find_user", lambda: identity.User("reviewer", is_lead=False))
    for section in ("Threshold", "History"):
        assert [button.disabled for button in open_page("heads", section).button] == [True]
    assert "Only a lead" in text_of(open_page("add_head"))


def test_a_fixed_bundle_cannot_be_changed(monkeypatch):
    monkeypatch.setattr(resources, "_pinned", versions.active_bundle())
    assert "--bundle" in changes.why_locked()


def test_the_reliability_figure_marks_a_post():
    figure = reliability_figure(invented_head(), mark=0.42)
    assert [(note.x, note.text) for note in figure.layout.annotations] == [(0.42, "This post")]
