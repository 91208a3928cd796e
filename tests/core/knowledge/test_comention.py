import numpy as np

from postlens.core.knowledge.comention import Comention, comentions


def test_bound_matches_the_poisson_table():
    mentioned = np.zeros((1000, 2), dtype=bool)
    mentioned[:50, 0] = mentioned[:20, 1] = True
    # 20 posts where 50 * 20 / 1000 = 1 is expected; the one-sided 95% bound of 20 is 13.25.
    assert comentions(mentioned, np.ones(1000)) == [Comention(1, 0, 20, 13.2)]


def test_length_alone_makes_no_pair():
    lengths = np.arange(1000)
    mentioned = np.column_stack([lengths >= 900, lengths >= 900])
    assert comentions(mentioned, lengths) == []
    assert len(comentions(mentioned, np.ones(1000))) == 1


def test_a_few_posts_make_no_pair():
    mentioned = np.zeros((1000, 2), dtype=bool)
    mentioned[:14] = True
    assert comentions(mentioned, np.ones(1000)) == []
