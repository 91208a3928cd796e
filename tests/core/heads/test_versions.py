from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from postlens.core.errors import PostlensError
from postlens.core.heads import versions
from postlens.core.heads.tuning import Capacity, CostRatio, Sensitivity, propose_threshold
from postlens.models.bundle import SHIPPED, Bundle
from tests.core.heads.invented import calibrated, invented_bundle, invented_head


@pytest.fixture
def bundle():
    bundle = invented_bundle()
    versions.activate(bundle, "first", "Started.")
    return bundle


def in_use():
    return Bundle.load(versions.active_bundle())


def test_the_shipped_bundle_is_in_use_until_something_changes():
    assert versions.active_bundle() == SHIPPED
    with pytest.raises(PostlensError, match="Nothing has been changed"):
        versions.roll_back("lead")


def test_a_saved_threshold_is_in_use_with_who_and_when(bundle):
    proposal = propose_threshold(bundle, "worry", Sensitivity(0.95), 0.02)
    assert in_use().version == bundle.version
    change = versions.approve(proposal, "lead")
    assert in_use().head("worry").threshold == proposal.head.threshold < 0.5
    assert (change.number, change.who, change.bundle_version) == (2, "lead", in_use().version)
    assert (datetime.now(UTC) - datetime.fromisoformat(change.when)).days == 0
    assert "95% of cases, where 2% of posts are cases" in change.summary


@pytest.mark.parametrize("goal", [Sensitivity(0.9), Capacity(50, 1000), CostRatio(10)])
def test_test_posts_have_no_say_in_a_threshold(goal):
    bundles = [invented_bundle(invented_head(test=calibrated(99, 2, seed))) for seed in (5, 6)]
    chosen = {propose_threshold(each, "worry", goal, 0.05).head.threshold for each in bundles}
    assert len(chosen) == 1


@pytest.mark.parametrize(
    ("goal", "prevalence"),
    [(Sensitivity(90), 0.1), (Capacity(5, 0), 0.1), (CostRatio(-1), 0.1), (Sensitivity(0.9), 5)],
)
def test_an_impossible_goal_is_refused(goal, prevalence):
    with pytest.raises(PostlensError, match="share"):
        propose_threshold(invented_bundle(), "worry", goal, prevalence)


def test_rolling_back_adds_to_the_history_and_can_itself_be_undone(bundle):
    changed = versions.approve(propose_threshold(bundle, "mood", CostRatio(9), 0.1), "lead")
    versions.roll_back("lead")
    assert in_use().version == bundle.version
    versions.roll_back("lead", to=2)
    assert in_use().version == changed.bundle_version
    assert [change.number for change in versions.history()] == [1, 2, 3, 4]
    with pytest.raises(PostlensError, match="from 0 to 3"):
        versions.roll_back("lead", to=-1)


def test_two_leads_at_once_keep_both_changes(bundle):
    proposals = [propose_threshold(bundle, name, Sensitivity(0.99), 0.1) for name in bundle.heads]
    with ThreadPoolExecutor() as pool:
        list(pool.map(versions.approve, proposals, ["one", "two"]))
    thresholds = [head.threshold for head in in_use().heads.values()]
    assert thresholds == [proposal.head.threshold for proposal in proposals]


def test_a_proposal_is_refused_once_its_head_has_changed(bundle):
    late = propose_threshold(bundle, "worry", Sensitivity(0.5), 0.1)
    versions.approve(propose_threshold(bundle, "worry", Sensitivity(0.99), 0.1), "quick")
    with pytest.raises(PostlensError, match="changed meanwhile"):
        versions.approve(late, "slow")


def test_approving_a_new_head_keeps_thresholds_saved_since_it_was_trained(bundle):
    with_new = replace(bundle, heads=bundle.heads | {"new": invented_head("new")})
    proposal = propose_threshold(bundle, "worry", Sensitivity(0.99), 0.1)
    versions.approve(proposal, "lead")
    with pytest.raises(PostlensError, match="network"):
        versions.approve_new_heads(replace(with_new, encoder={"name": "another"}), "lead")
    versions.approve_new_heads(with_new, "lead")
    assert list(in_use().heads) == ["worry", "mood", "new"]
    assert in_use().head("worry").threshold == proposal.head.threshold


def test_a_damaged_version_is_not_rolled_back_to(bundle):
    first = versions.active_bundle()
    change = versions.approve(propose_threshold(bundle, "worry", CostRatio(9), 0.1), "lead")
    (first / "heads.safetensors").write_bytes(b"")
    with pytest.raises(PostlensError, match="damaged"):
        versions.roll_back("lead")
    assert in_use().version == change.bundle_version


def test_a_damaged_history_is_an_error_and_not_a_silent_return_to_the_shipped_heads(bundle, home):
    (home / "bundle-history.json").write_text("[{")
    with pytest.raises(PostlensError, match="damaged"):
        versions.active_bundle()


def test_a_new_bundle_never_overwrites_a_version_or_another_head(bundle, tmp_path):
    bundle.save(tmp_path / "out")
    versions.check_destination(tmp_path / "out", ["worry", "mood", "new"])
    for folder in (SHIPPED, versions.active_bundle(), tmp_path / "out"):
        with pytest.raises(PostlensError, match="another folder"):
            versions.check_destination(folder, ["worry", "new"])
