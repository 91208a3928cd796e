import pytest
from hypothesis import settings

settings.register_profile("quick", max_examples=50, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keep every test out of the user's own data folder."""
    monkeypatch.setenv("POSTLENS_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def analyzer():
    from postlens.core import Analyzer
    from postlens.models.bundle import SHIPPED

    return Analyzer.load(SHIPPED)


@pytest.fixture
def few_resamples(monkeypatch):
    """For tests that need intervals, but not exact ones."""
    monkeypatch.setattr("postlens.core.evaluation.intervals.RESAMPLES", 20)
