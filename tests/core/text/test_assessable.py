import pytest

from postlens.core.text.assessable import refusal

REFUSED = {
    "empty": ["", " \n\t", "\u200b\ufeff"],
    "removed": ["[removed]", "[Deleted]", "[ Removed by Reddit ]", "Help : [removed]",
                "This post was deleted."],
    "three words": ["NA", "ok thanks", "😭 😭 😭", "123 456 789", "see https://example.com/a/b/c"],
    "English": ["Ich bin müde", "Das ist so schlimm, ich will nicht mehr", "No puedo dormir",
                "Je suis fatigué", "Ik kan niet slapen", "Eu não consigo dormir",
                "Non riesco a dormire", "Saya tidak bisa tidur", "mujhe neend nahi aati",
                "En saa nukuttua öisin enää", "Siwezi kulala usiku kucha sasa", "Я не могу спать",
                "我睡不着觉", "لا أستطيع النوم", "मुझे नींद नहीं आती", "No puedo dormir. " * 2000],
}  # fmt: skip


@pytest.mark.parametrize("reason", REFUSED)
def test_refusals_give_their_reason(reason):
    assert [text for text in REFUSED[reason] if reason not in (refusal(text) or "")] == []


@pytest.mark.parametrize(
    "text",
    ["I feel sad", "so so tired", "no no no", "die die die", "WHY WHY WHY", "I am 19",
     "hopeless " * 200, "kms lol fr", "omg bruh deadass cooked", "i cnt slp n i dnt knw wat 2 do",
     "zoloft wellbutrin xanax klonopin seroquel", "i w4nt t0 d13", "ｉ ｆｅｅｌ ｓａｄ",
     "Sertraline isn't touching the anhedonia 🫠", "I feel ѕuісіdаl", "Nobody ever calls [removed]",
     "My abuela always said no pasa nada, and I believed her"],
    ids=lambda text: text[:20],
)  # fmt: skip
def test_english_is_assessed(text):
    assert refusal(text) is None
