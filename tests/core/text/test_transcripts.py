from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from postlens.core.text.transcripts import Turn, find_turns

NARRATIVE = "I walked home and thought about it all evening. " * 6


def spoken(text):
    return [(text[turn.start : turn.end], turn.is_participant) for turn in find_turns(text)]


@pytest.mark.parametrize(
    "text",
    [
        "Interviewer: How are you?\nParticipant: Low.",
        "THERAPIST: How are you?\r\n\r\nclient: Low.\r\n",
        "Doctor: How are you? Patient: Low.",
        "**Interviewer:** How are you?\n**Participant**: Low.",
        "[00:01:02] Ellie: How are you?\n[00:01:05] Participant: Low.",
        "Interviewer (00:12): How are you?\nParticipant (00:15): Low.",
        "Q1: How are you?\nA1: Low.",
        "Q. How are you?\nA. Low.",
        "I: How are you?\nP: Low.",
        "[Therapist] How are you?\n[Client] Low.",
        "Therapist - How are you?\nClient - Low.",
        "Interviewer\nHow are you?\nParticipant\nLow.",
        "Speaker 2: How are you?\nSpeaker 1: Low.",
        "Dr. Okafor: How are you?\nSam: Low.",
        "Counsellor: How are you?\nMe: Low.",
        "Ellie\tHow are you?\nParticipant\tLow.",
        "start_time\tstop_time\tspeaker\tvalue\n1.0\t2.5\tEllie\tHow are you?\n"
        "3.1\t4.0\tParticipant\tLow.\n",
    ],
)
def test_usual_forms(text):
    assert spoken(text) == [("How are you?", False), ("Low.", True)]


def test_turns_name_their_speakers():
    assert find_turns("Q: Why?\nA: Work.") == (Turn("Q", 3, 7, False), Turn("A", 11, 16, True))


def test_between_names_the_one_who_asks_interviews():
    text = "Ben: Hello.\nAnna: How are you?\nBen: Low.\nAnna: Since when?\nBen: May."
    assert [turn.speaker for turn in find_turns(text) if not turn.is_participant] == ["Anna"] * 2


def test_a_turn_keeps_its_lines_and_its_own_colons():
    text = "Therapist: Well?\nClient: Bad.\nHonestly: awful.\n\nEdit: worse.\nTherapist: Go on."
    assert spoken(text)[1] == ("Bad.\nHonestly: awful.\n\nEdit: worse.", True)


def test_text_around_the_interview_is_the_participants():
    text = "From today.\nDoctor: Well?\nPatient: Fine.\nDoctor: Good.\n\nI lied."
    assert [words for words, is_participant in spoken(text) if is_participant] == [
        "From today.",
        "Fine.",
        "I lied.",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Edit: thanks all\nUpdate: why me?\nTL;DR: tired",
        "Ingredients: eggs\nMethod: boil\nServes: 2",
        "Me: can I go?\nMum: no\nMe: why?\nMum: because",
        "I saw my doctor: he was rude. Question: is it normal? Answer: no.",
        "Q: Why do I feel like this?\nA: I don't know.",
        "Participant: I feel awful\nParticipant: really",
        "Anna: Hi?\nBen: Hi?\nAnna: Tea?\nBen: Now?",
        NARRATIVE + "\nDoctor: How are you?\nPatient: Fine.",
        "So today:\nDoctor: How are you?\nMe: Fine.\n\n" + NARRATIVE,
    ],
)
def test_posts_are_no_transcripts(text):
    assert find_turns(text) == ()


@given(
    st.lists(st.sampled_from(["Q: ", "A: ", "Doctor:", "Sam: ", "\n", "\n\n", "why? ", " ", "no"]))
)
def test_turns_are_ordered_and_trimmed(pieces):
    text = "".join(pieces)
    turns = find_turns(text)
    assert all(first.end <= second.start for first, second in pairwise(turns))
    assert all(words and words == words.strip() for words, _ in spoken(text))
