import pytest

from postlens.core.errors import PostlensError
from postlens.core.text import patterns
from postlens.core.text.patterns import Grammar, Matcher


def matcher(pattern):
    return Matcher(Grammar({"pet": "cat | big dog"}, {"to": ["2"]}), {"label": [pattern]})


@pytest.mark.parametrize(
    ("pattern", "text", "found"),
    [
        ("a/b c", "b c a c c", ["b c", "a c"]),
        ("a (b | c d) e", "a b e a c d e a c e", ["a b e", "a c d e"]),
        ("a [b] c", "a c a b c a b b c", ["a c", "a b c"]),
        ("a b* c", "a c a b b c", ["a c", "a b b c"]),
        ("my <pet>", "my big dog my big cat my cat", ["my big dog", "my cat"]),
        ("a _ c", "a x c a , c", ["a x c"]),
        ("a ... c", "a w x y z c , a v w x y z c", ["a w x y z c"]),
        ("cut+/die+/try+", "cutting dying tried cute", ["cutting", "dying", "tried"]),
        ("go to", "go 2", ["go 2"]),
        ("a [b]", "a b", ["a", "a b"]),
    ],
)
def test_the_pattern_language(pattern, text, found):
    words = text.split()
    assert [" ".join(words[m.start : m.end]) for m in matcher(pattern).find(words)] == found


def test_a_repeat_is_bounded():
    longest = max(match.end - match.start for match in matcher("a a*").find(["a"] * 100))
    assert longest == patterns.LONGEST_MATCH


def test_forgetting_states_changes_no_match(monkeypatch):
    monkeypatch.setattr(patterns, "_MOST_STATES", 1)
    found = matcher("a b c")
    assert found.find(list("abc")) == found.find(list("abc")) == [("label", 0, 3)]


@pytest.mark.parametrize("pattern", ["(a", "a]", "(a]", "| a", "* a", "<bird>", "a/<pet>"])
def test_a_faulty_rule_is_refused(pattern):
    with pytest.raises(PostlensError, match="rule"):
        matcher(pattern)
