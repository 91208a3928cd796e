import math

import pytest

from postlens.core.tags.pmi import PmiTable
from postlens.core.text.mentions import Mention

ORDERS = [("sleep", "anxiety")] * 300 + [("anxiety", "sleep")] * 100 + [("anger",)] * 600


def test_the_papers_form_follows_equation_2():
    step = PmiTable.fit(ORDERS, [10] * 1000, paper=True).step("sleep", "anxiety")
    assert step.pmi == pytest.approx(math.log((300 / 400) / (0.4 * 0.4)), abs=0.01)


def test_our_form_compares_with_chance_and_needs_its_lower_bound():
    table = PmiTable.fit(ORDERS, [10] * 1000)
    forward, backward = table.step("sleep", "anxiety"), table.step("anxiety", "sleep")
    assert (forward.count, forward.expected) == (300, 400 * 400 / 2000)
    assert forward.pmi == pytest.approx(math.log(300.5 / 80.5))
    assert forward.low == pytest.approx(forward.pmi - 1.96 / math.sqrt(300.5))
    assert forward.supported
    assert backward.pmi > 0.1 and not backward.supported
    assert (table.edge_weights() > 0).sum() == 1


def test_tags_that_meet_only_because_posts_are_long_get_no_edge():
    orders = [("sleep", "fear")] * 200 + [("fear", "sleep")] * 200 + [()] * 600
    assert PmiTable.fit(orders, [10] * 1000).edge_weights().any()
    assert not PmiTable.fit(orders, [500] * 400 + [10] * 600).edge_weights().any()


def test_a_path_is_the_tags_in_order_of_first_mention():
    table = PmiTable.from_dict(PmiTable.fit(ORDERS, [10] * 1000).to_dict())
    mentions = [
        Mention(tag, at, at + 1, "own")
        for at, tag in enumerate(["sleep", "anxiety", "sleep", "fear"])
    ]
    (path,) = table.paths(mentions)
    assert path.tags == ("sleep", "anxiety", "fear")
    assert [step.supported for step in path.steps] == [True, False]
    assert table.paths(mentions[:1]) == ()
