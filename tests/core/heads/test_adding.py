from dataclasses import replace

import numpy as np
import pytest

from postlens.core import Analyzer
from postlens.core.errors import PostlensError
from postlens.core.evaluation.results import evaluate
from postlens.core.heads import versions
from postlens.core.heads.adding import check_name, own_card, propose_head, require_same_scores
from postlens.core.report import wording
from tests.core.heads.invented import invented_bundle, invented_posts, labelled_rows

UNSEEN = ["I have not slept properly for a month.", "The seedlings are ready to plant out."]


def propose(analyzer, posts):
    return propose_head(analyzer, own_card("sleep", posts, ["Sleep"]), posts, lambda done: None)


def test_an_approved_head_works_and_leaves_old_scores_bit_identical(analyzer):
    texts = UNSEEN + [row["text"] for row in labelled_rows()[::3]]
    before = analyzer.assess(texts)
    proposal = propose(analyzer, invented_posts())
    assert not versions.history()

    versions.approve(proposal, "lead")
    extended = Analyzer.load()
    after = extended.assess(texts)
    for old, new in zip(before, after, strict=True):
        assert old.heads == {name: new.heads[name] for name in analyzer.bundle.heads}
    assert after[0].heads["sleep"].score > 0.5 > after[1].heads["sleep"].score
    assert extended.explain(UNSEEN[0], head="sleep").words
    assert "split by author" in " ".join(versions.own_data_notes(extended.bundle, "sleep"))
    saved = b"".join(path.read_bytes() for path in versions.active_bundle().iterdir())
    assert b"as my sister knows" not in saved
    assert b"writer7" not in saved

    versions.roll_back("lead")
    assert versions.active_bundle() == versions.SHIPPED


def test_the_proof_notices_the_least_change_to_an_old_head(analyzer):
    bundle = analyzer.bundle
    nudged = replace(bundle.head("stress"), bias=bundle.head("stress").bias + np.array([0, 1e-6]))
    changed = Analyzer(replace(bundle, heads=bundle.heads | {"stress": nudged}))
    with pytest.raises(PostlensError, match="changed another head"):
        require_same_scores(analyzer, changed, UNSEEN)


def test_a_head_that_learnt_noise_is_called_no_better(analyzer, few_resamples):
    noise = np.random.default_rng(0).integers(2, size=144)
    head = propose(analyzer, invented_posts(noise)).head
    assert "no better than" in wording.against_baseline(evaluate(head))


@pytest.mark.parametrize("name", ["", "../up", "two words", "Worry", "id", "worry_flagged", "a\n"])
def test_a_name_that_would_clash_in_a_file_is_refused(name):
    with pytest.raises(PostlensError, match="name"):
        check_name(name, invented_bundle())
