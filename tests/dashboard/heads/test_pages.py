from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from postlens.core.heads import versions
from postlens.dashboard import identity, pages, resources
from postlens.dashboard.heads import changes
from postlens.dashboard.heads.figures import reliability_figure
from tests.core.heads.invented import invented_bundle, invented_head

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
