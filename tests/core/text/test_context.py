import pytest
from hypothesis import given
from hypothesis import strategies as st

from postlens.core.text.lexicon import Lexicon
from postlens.core.text.mentions import CONTEXTS, Mention, most_urgent

QUESTION = "Any thoughts of harming yourself?"
ANSWERS = {
    "own": ["Yes.", "Most nights.", "Mm-hmm.", "Um, yeah, kind of.", "I have.", "Only at night.",
            "Yeah but I'd never do it.", "Years ago and again last week."],
    "unclear": ["No, but last night I came close.", "No one would care.", "I'd rather not say.",
                "Not today.", "Not yet.", "Maybe.", "Not really.", "No more than usual.",
                "No plan, just thoughts.", "Not that I'd act on.", "Not since Tuesday.",
                "[silence]"],
    "denied": ["No.", "No, never.", "Oh god, no.", "Not at all.", "I haven't.", "no no no",
               "No, I'm just stressed.", "I would never hurt myself.", "Nothing like that, no"],
    "past": ["Years ago.", "I used to.", "Not anymore.", "Yes, but that was ten years ago.",
             "No, not since I was 15.", "In the past, but not now."],
}  # fmt: skip


def answered(answer, question):
    found = Lexicon.default().find(answer, question)
    return most_urgent(mention.context for mention in found if mention.tag == "suicidal")


@pytest.mark.parametrize(
    ("sentence", "context", "cue"),
    [
        ("I have never been suicidal", "denied", "never been"),
        ("I was suicidal ten years ago", "past", "ten years ago"),
        ("I was suicidal ten days ago", "own", "I"),
        ("My sister is suicidal", "other", "My sister is"),
        ("My sister is suicidal and so am I", "own", "so am I"),
        ("I'm not sure I'm not suicidal", "unclear", "not sure"),
        ("I'm not suicidal yet", "unclear", "yet"),
        ("no\nsuicidal again", "unclear", "no"),
        ("I am not anxious", "denied", "not"),
        ("My dad has insomnia", "other", "My dad has"),
    ],
)
def test_the_context_and_its_cue(sentence, context, cue):
    (mention,) = Lexicon.default().find(sentence)
    assert (mention.context, sentence[slice(*mention.cue)]) == (context, cue)


@pytest.mark.parametrize(
    ("sentence", "words", "context"),
    [
        ("I am fading from all of it", "I am fading from all of it", "own"),
        ("I don't belong among the living", "I don't belong among the living", "own"),
        ("My friend keeps hinting at the end", "My friend keeps hinting at the end", "other"),
        ("My friend has been fading away", "fading away", "other"),
        ("I am not fading away", "fading away", "denied"),
        ("Years ago I was fading away", "Years ago I was fading away", "past"),
    ],
)
def test_the_context_of_a_span_found_by_meaning(sentence, words, context):
    start = sentence.index(words)
    assert Lexicon.default().context_of(sentence, start, start + len(words))[0] == context


@given(st.text(max_size=30), st.data())
def test_any_span_has_a_context(sentence, data):
    start = data.draw(st.integers(0, len(sentence)))
    end = data.draw(st.integers(start, len(sentence)))
    assert Lexicon.default().context_of(sentence, start, end)[0] in CONTEXTS


@pytest.mark.parametrize("context", ANSWERS)
def test_answers(context):
    found = {answer: answered(answer, QUESTION) for answer in ANSWERS[context]}
    assert found == dict.fromkeys(ANSWERS[context], context)


def test_an_answer_inherits_every_tag_of_its_question():
    assert Lexicon.default().find("Yes, a lot.", "Do you feel anxious or depressed?") == (
        Mention("anxiety", 0, 11, "own", (0, 3), "question"),
        Mention("depression", 0, 11, "own", (0, 3), "question"),
    )


@pytest.mark.parametrize(
    ("question", "answer", "context"),
    [
        ("Do you ever wish you were dead?", "Yes.", "own"),
        ("Have you felt that life isn't worth living?", "Yes.", "own"),
        ("Have you thought that you would be better off dead?", "No.", "denied"),
        ("Do you think your family would be better off without you?", "Often.", "own"),
        ("Have you ever wished you could go to sleep and not wake up?", "Yes.", "own"),
        ("Some people in your place think about suicide. Do you?", "Yes.", "own"),
        ("Have the suicidal thoughts stopped?", "No.", "unclear"),
        ("You're not suicidal, are you?", "Yes.", "unclear"),
        ("Can you keep yourself safe tonight?", "No.", "unclear"),
        ("Can you keep yourself safe tonight?", "Yes.", None),
        ("Has anyone in your family attempted suicide?", "Yes, my uncle.", "other"),
        ("Where are you from?", "Yes.", None),
    ],
)
def test_questions(question, answer, context):
    assert answered(answer, question) == context
