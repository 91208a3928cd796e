from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from postlens.core.text.document import Document, delete
from postlens.core.text.sentences import Utterance, split_words

PIECES = ["I am tired.", "so very tired", "Why?", "\n", "\n\n", "Dr. Who left!", "I want to", "ok"]


def test_only_the_participant_is_scored_and_an_answer_keeps_its_question():
    document = Document.of("Doctor: How do you sleep?\nPatient: Badly. I wake at four.")
    assert document.speaker == "Patient"
    assert document.utterances == [
        Utterance("Badly.", "How do you sleep?"),
        Utterance("I wake at four."),
    ]


@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=12), st.randoms())
def test_a_local_edit_gives_the_sentences_of_the_edited_text(pieces, chance):
    text = "Start. " + " ".join(pieces)
    document = Document.of(text)
    spans = [chance.choice([*split_words(text), *(s[:2] for s in document.sentences)])]

    removed, added = document.without(spans)

    kept = [s for index, s in enumerate(document.utterances) if index not in removed]
    assert Counter(kept + added) == Counter(Document.of(delete(text, spans)).utterances)
