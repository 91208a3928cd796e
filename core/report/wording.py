"""A head's results in plain sentences."""

from postlens.core.evaluation.intervals import Estimate
from postlens.core.evaluation.results import Results
from postlens.core.evaluation.subgroups import GroupResult
from postlens.core.evaluation.workload import Workload
from postlens.core.heads.versions import own_data_notes
from postlens.core.review.summaries import Moves, ReviewSummary
from postlens.models.bundle import Bundle
from postlens.models.heads import Head

TOO_FEW = "too few cases"

INTENDED_USE = (
    "Postlens helps a trained reviewer to choose which English-language posts to read first, "
    "and shows why. It describes texts, not people. A person reads the posts and makes each "
    "decision. It is research software, not a medical device."
)
EXCLUSIONS = (
    "Diagnosing anyone, predicting suicide or self-harm, or placing people in risk tiers.",
    "Allocating or withholding care. A post that is not flagged rules nothing out.",
    "Acting on a score, or answering a post, without a person reading it.",
    "Decisions on employment, insurance, education or policing, or covert monitoring.",
    "Other languages, or any population on whose posts the heads have not been checked.",
)
LIMITATIONS = (
    "No head is clinically validated. A score says that a post resembles posts with a label.",
    "The shipped heads learnt from public Reddit posts, and also from model-written, "
    "model-labelled posts. Writers elsewhere, and other times, may differ.",
    "Where the label is a forum, the head learns how that forum writes, not how a person feels.",
    "The public data has no ages, genders or ethnicities, so fairness across them is unmeasured. "
    "Postlens never infers them.",
    "Scores are calibrated to the share of cases in each head's data. Where cases are rarer, "
    "the scores run too high, and more of the flags are false alarms.",
)
TERMS = (
    "A head asks one question of a post, and flags it when its score reaches the threshold. "
    "A case is a post that carries the head's label, never a person or a diagnosis."
)
METHOD = (
    "Figures come from test posts that a head did not learn from. Calibration and thresholds "
    "use separate validation posts. Brackets hold 95% intervals: Wilson's for shares, and a "
    "seeded bootstrap over posts for the rest. Resampling adds noise, so ECE's interval leans high."
)
BASELINES = (
    "Word counts is TF-IDF with logistic regression, set to find as many validation cases as "
    "the head. Constant is the best that one answer for every post can do."
)
PROBES = "They were run when the head was trained, and do not follow later changes to it."
FAITHFULNESS = (
    "Each figure is how far the score falls, in log-odds, when the words that a method ranks "
    "highest are deleted (more is better) or are all that is kept (less is better)."
)
RATIONALES = (
    "How well each ranking of words finds those that the data set's annotators marked as their "
    "reason. An AUROC of 0.5 is chance."
)
HOW_IT_WORKS = (
    "A sentence encoder reads the text of a post and nothing else. Three branches follow: a graph "
    "of ten tags, attention over words and sentences, and a knowledge graph. This shared network "
    "is frozen. Each head is one linear layer over the branches, the encoder's summary and word "
    "counts, calibrated at the share of cases among its validation posts. Repeated posts are kept "
    "from crossing splits. A text that is empty, too short or not in English is refused with a "
    "reason: nothing is imputed, and it is never scored as zero. The bundle and its named encoder "
    "are the whole model."
)

_STEADY_CASES = 30
_WELL_CALIBRATED_SLOPE = (0.8, 1.25)
_WELL_CALIBRATED_INTERCEPT = 0.25
_WELL_CALIBRATED_ECE = 0.05


def percent(share: float) -> str:
    """Neither 0% nor 100% unless it is so."""
    digits = 1 if 0 < min(share, 1 - share) < 0.01 else 0
    return f"{share:.{digits}%}"


def share_with_interval(share: Estimate | None) -> str:
    if share is None:
        return TOO_FEW
    return f"{percent(share.value)} ({share.low:.0%} to {share.high:.0%})"


def with_interval(estimate: Estimate) -> str:
    return f"{estimate.value:z.3f} ({estimate.low:z.3f} to {estimate.high:z.3f})"


def count(posts: float) -> str:
    return f"{posts:z,.{1 if posts < 9.95 else 0}f}"


def count_with_interval(posts: Estimate) -> str:
    return f"{count(posts.value)} ({count(posts.low)} to {count(posts.high)})"


def workload(load: Workload) -> str:
    return (
        f"In every 1,000 posts you would read about {count(load.flags.value)}, "
        f"find {count(load.found.value)} cases and miss {count(load.missed.value)}."
    )


def moves(moved: Moves) -> str:
    waiting = f"Of {moved.undecided:,} undecided posts"
    if moved.gain_flag:
        return (
            f"{waiting}, {moved.gain_flag:,} would gain this flag, "
            f"and {moved.enter_queue:,} of those would be new to the queue."
        )
    if moved.lose_flag:
        return (
            f"{waiting}, {moved.lose_flag:,} would lose this flag, "
            f"and {moved.leave_queue:,} of those would leave the queue."
        )
    return f"{waiting}, none would move."


def meaning(head: Head) -> str:
    return f"The cases are posts {head.card.meaning}, and a high score means resembling them."


def headline(result: GroupResult) -> str:
    tested = f"{result.posts:,} test posts, of which {result.cases:,} are cases"
    if not (result.sensitivity and result.false_alarms):
        return f"With {tested}, there are too few to say how well this head works."
    sentence = (
        f"It finds {percent(result.sensitivity.value)} of the cases, and wrongly flags "
        f"{percent(result.false_alarms.value)} of other posts. That is on {tested}."
    )
    if min(result.cases, result.posts - result.cases) < _STEADY_CASES:
        sentence += " So few make these figures rough."
    return sentence


def beats_baseline(results: Results) -> bool:
    return results.gain.low > 0 and results.metrics["auroc"].head.low > 0.5


def against_baseline(results: Results) -> str:
    auroc = results.metrics["auroc"]
    figures = (
        f"AUROC {auroc.head.value:.3f} against {auroc.tfidf:.3f} for word counts, "
        f"a difference of {with_interval(results.gain)}."
    )
    if beats_baseline(results):
        return f"It ranks posts better than counting words does: {figures}"
    rival = "chance" if auroc.head.low <= 0.5 else "the baseline of counting words"
    return f"As far as this test can tell, it is no better than {rival}: {figures}"


def calibration(results: Results) -> str:
    if results.overall.auroc is None:
        return "There are too few cases to judge whether its scores come true."
    slope, intercept = results.calibration_slope, results.calibration_intercept
    faults = []
    if abs(intercept) > _WELL_CALIBRATED_INTERCEPT:
        faults.append("run too low" if intercept > 0 else "run too high")
    if not _WELL_CALIBRATED_SLOPE[0] <= slope <= _WELL_CALIBRATED_SLOPE[1]:
        faults.append("are too cautious" if slope > 1 else "are too sure")
    if not faults and results.metrics["ece"].head.value > _WELL_CALIBRATED_ECE:
        faults.append("are about right on average, but off in places")
    verdict = " and ".join(faults) or "come true about as often as they say"
    return (
        f"On these posts its scores {verdict}. The calibration slope is {slope:z.2f} (ideally 1) "
        f"and the intercept {intercept:z.2f} (ideally 0)."
    )


def validation_status(bundle: Bundle, name: str) -> str:
    own = own_data_notes(bundle, name)
    tested = "files that a user supplied" if own else "the data sets that it learnt from"
    return f"Not clinically validated. Tested on held-out posts from {tested}."


def reviews(summary: ReviewSummary) -> list[tuple[str, str]]:
    agreement = summary.agreement
    kappa = "not yet defined" if agreement.kappa is None else f"{agreement.kappa:z.2f}"
    return [
        ("Reviewers", f"{summary.reviewers:,}"),
        ("Posts decided", f"{summary.decided:,}"),
        ("Second reads that agreed", f"{agreement.agreed:,} of {agreement.pairs:,}"),
        ("Agreement beyond chance (Cohen's kappa)", kappa),
        (
            "Flagged posts that reviewers dismissed",
            f"{summary.flagged_dismissed:,} of {summary.flagged_decided:,}",
        ),
        (
            "Unflagged posts that reviewers found to need attention",
            f"{summary.unflagged_confirmed:,} of {summary.unflagged_decided:,}",
        ),
        ("Escalations still open", f"{summary.open_escalations:,}"),
    ]
