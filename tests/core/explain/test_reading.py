import pytest
from scipy.special import logit

from postlens.core.encoding.encoder import Encoder
from postlens.core.records import NEUTRAL_BASELINE
from postlens.core.text.document import delete

PAPER = (
    "I have not slept properly for days, and the constant anxiety is making everything feel "
    "overwhelming. Lately I keep thinking that things would be easier if I just disappeared."
)
UNTIDY = (
    "cant sleep again\nso lonely... nobody calls!! Dr. Who says I'm depressed. so lonely.\n\nugh"
)
TRANSCRIPT = (
    "Interviewer: How is your sleep?\nParticipant: Bad. I lie awake and panic.\n"
    "Interviewer: Any thoughts of ending your life?\nParticipant: Most nights."
)
RUN_ON = " and ".join(f"on day {day} i felt hopeless" for day in range(16)) + " and i want to die"


def log_odds(analyzer, texts, head):
    return logit([assessment.heads[head].score for assessment in analyzer.assess(texts)])


@pytest.mark.parametrize("head", ["suicide", "severity"])
@pytest.mark.parametrize("text", [PAPER, UNTIDY, TRANSCRIPT, RUN_ON + ". That is all of it."])
def test_every_effect_is_what_a_user_gets_by_deleting_those_words(analyzer, text, head):
    explanation = analyzer.explain(text, head)
    mentions = explanation.assessment.mentions
    parts = [*explanation.sentences, *explanation.words[::3]]
    deletions = [[(part.start, part.end)] for part in parts]
    deletions += [[(m.start, m.end) for m in mentions if m.tag == t.tag] for t in explanation.tags]

    whole, *edited = log_odds(analyzer, [text, *(delete(text, d) for d in deletions)], head)

    effects = [part.effect for part in (*parts, *explanation.tags)]
    assert effects == pytest.approx([whole - left for left in edited], abs=1e-3)


def test_the_check_can_be_repeated(analyzer):
    explanation = analyzer.explain(PAPER)
    (edited,) = analyzer.assess([delete(PAPER, explanation.check.spans)])
    assert edited.heads["suicide"].score == pytest.approx(explanation.check.score_without, abs=1e-4)
    assert any(line.startswith("Without “") for line in explanation.summary)


def test_where_too_little_is_left_the_baseline_stands_in(analyzer):
    text = "I feel hopeless."
    explanation = analyzer.explain(text, "depression")
    whole, neutral = log_odds(analyzer, [text, NEUTRAL_BASELINE], "depression")
    assert explanation.sentences[0].effect == pytest.approx(whole - neutral, abs=1e-3)


def test_the_papers_example_has_a_path_from_sleep_to_anxiety(analyzer):
    explanation = analyzer.explain(PAPER)
    assert explanation.paths[0].tags[:2] == ("sleep", "anxiety")
    assert sum(word.attention for word in explanation.words) == pytest.approx(1, abs=1e-4)
    assert sum(part.attention for part in explanation.sentences) == pytest.approx(1, abs=1e-4)


def test_words_are_the_writers_own(analyzer):
    text = "Sertraline isn't touching the anhedonia 🫠"
    assert [text[w.start : w.end] for w in analyzer.explain(text).words] == text.split()


def test_subgraphs_belong_to_the_post(analyzer):
    def concepts(text):
        edges = analyzer.explain(text).subgraph
        return {edge.source for edge in edges} | {edge.target for edge in edges}

    assert "panic" in concepts("I lie awake and then I panic.") - concepts("I stopped eating.")
    assert concepts("I stopped eating.") and not concepts("Fry the onions gently.")


def test_all_edges_together_account_for_the_whole_graph(analyzer):
    every = analyzer.explain(PAPER, top_k=1000)
    assert every.subgraph[-1].cumulative_effect == pytest.approx(every.knowledge_effect, abs=1e-4)
    top = analyzer.explain(PAPER, top_k=3).subgraph
    assert [edge.weight for edge in top] == sorted(
        (e.weight for e in every.subgraph), reverse=True
    )[:3]


def test_changing_head_or_k_encodes_nothing(analyzer, monkeypatch):
    reading = analyzer.read(PAPER)
    reading.explain("suicide")
    monkeypatch.setattr(Encoder, "__call__", lambda *_: pytest.fail("It encoded again."))
    assert len(reading.explain("stress", top_k=2).subgraph) == 2


def test_a_repeated_word_is_explained(analyzer):
    explanation = analyzer.explain("hopeless " * 200, "depression")
    assert len(explanation.words) == 200 and explanation.assessment.heads["depression"].score > 0.1


def test_a_long_transcript_has_exact_sentences_and_marked_estimates(analyzer):
    turns = [f"Interviewer: And day {n}?\nParticipant: Day {n} was a long one." for n in range(200)]
    explanation = analyzer.explain("\n".join(turns))
    assert len(explanation.sentences) == 200 and all(part.exact for part in explanation.sentences)
    assert sum(word.exact for word in explanation.words) == 400 < len(explanation.words)


@pytest.mark.parametrize("text", [PAPER, UNTIDY, "My son is cutting and I don't know how to help."])
def test_the_named_words_always_lower_the_score(analyzer, text):
    reading = analyzer.read(text)
    checks = {name: reading.explain(name).check for name in analyzer.bundle.heads}
    falls = [
        reading.assessment.heads[name].score - check.score_without
        for name, check in checks.items()
        if check
    ]
    assert min(falls) > 0
