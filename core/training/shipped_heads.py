"""The nine shipped heads, each named for what its label really is."""

from postlens.core.data.public_sets import DEPRESSION_LEVELS, SEVERITY_LEVELS
from postlens.models.heads import HeadCard

_FORUM_ONLY = "the forum that the post was made in; nobody read it"
_REDDIT27 = "Reddit Mental Health Dataset, 27 forums (Low et al. 2020)"
_IRF = "IRF (Garg et al. 2023)"
_ANNOTATORS = "the data set's annotators"
_NO_TERMS = "none stated"

SUICIDE_SENSITIVITY = 0.9

_CARDS = (
    HeadCard(
        name="suicide",
        title="Suicide-forum language",
        meaning="made in a suicide support forum",
        data=f"SDCNL (Haque et al. 2021) and {_REDDIT27}",
        labelled_by=_FORUM_ONLY,
        licence="none stated (SDCNL); PDDL",
        caveat="A forum is not a state of mind. This score does not predict suicide.",
    ),
    HeadCard(
        name="depression",
        title="Signs of depression",
        meaning="labelled moderate or severe for signs of depression",
        data="DepSign (Sampath and Durairaj 2022)",
        labelled_by=_ANNOTATORS,
        licence=_NO_TERMS,
        caveat="The labels are noisy: some plainly suicidal posts are labelled not depression.",
        levels=DEPRESSION_LEVELS,
    ),
    HeadCard(
        name="severity",
        title="Depression severity",
        meaning="labelled moderate or severe for depression severity",
        data="Depression Severity Dataset (Naseem et al. 2022)",
        labelled_by=_ANNOTATORS,
        licence=_NO_TERMS,
        caveat="None of the labelled posts comes from a depression forum.",
        levels=SEVERITY_LEVELS,
        positive_from=SEVERITY_LEVELS.index("moderate"),
    ),
    HeadCard(
        name="burden",
        title="Feeling a burden",
        meaning="labelled as showing perceived burdensomeness",
        data=_IRF,
        labelled_by=_ANNOTATORS,
        licence=_NO_TERMS,
    ),
    HeadCard(
        name="belonging",
        title="Not belonging",
        meaning="labelled as showing thwarted belongingness",
        data=_IRF,
        labelled_by=_ANNOTATORS,
        licence=_NO_TERMS,
    ),
    HeadCard(
        name="stress",
        title="Stress",
        meaning="labelled as stressed",
        data="Dreaddit (Turcan and McKeown 2019)",
        labelled_by="crowd workers",
        licence=_NO_TERMS,
    ),
    HeadCard(
        name="distress",
        title="Negative emotion",
        meaning="labelled with a negative emotion, from annoyance to grief",
        data="GoEmotions (Demszky et al. 2020)",
        labelled_by="the data set's raters",
        licence="CC BY 4.0",
        caveat="Learnt from short comments. Annoyance and disapproval count too.",
    ),
    HeadCard(
        name="substance",
        title="Addiction-forum language",
        meaning="made in an addiction or alcoholism forum",
        data=_REDDIT27,
        labelled_by=_FORUM_ONLY,
        licence="PDDL",
        caveat="Posts about recovery, or about someone else's use, count too.",
    ),
    HeadCard(
        name="concern",
        title="Mental-health-forum language",
        meaning="made in a mental-health forum rather than an everyday one",
        data=_REDDIT27,
        labelled_by=_FORUM_ONLY,
        licence="PDDL",
        caveat="It tells the topic, not how the writer is doing.",
    ),
)
CARDS = {card.name: card for card in _CARDS}


def label_count(card: HeadCard) -> int:
    return len(card.levels) or 2
