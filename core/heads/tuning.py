"""Setting a head's threshold for a service's own posts."""

from dataclasses import dataclass, replace

from postlens.core.errors import PostlensError
from postlens.core.evaluation import thresholds
from postlens.core.evaluation.held_out import outcomes
from postlens.core.heads.versions import Proposal
from postlens.core.review.store import open_store, store_exists
from postlens.core.review.summaries import Moves, threshold_moves
from postlens.models.bundle import Bundle


@dataclass(frozen=True)
class Sensitivity:
    share: float  # of cases to find


@dataclass(frozen=True)
class Capacity:
    read_a_day: int
    posts_a_day: int


@dataclass(frozen=True)
class CostRatio:
    false_alarms_a_miss: float


Goal = Sensitivity | Capacity | CostRatio


def propose_threshold(bundle: Bundle, name: str, goal: Goal, prevalence: float) -> Proposal:
    """Chosen on validation posts, so that the test posts still give a fair estimate."""
    head = bundle.head(name)
    labels, scores, _ = outcomes(head.validation, head.card.positive_from)
    check_prevalence(prevalence)
    match goal:
        case Sensitivity(share) if 0 < share <= 1:
            threshold = thresholds.threshold_for_sensitivity(labels, scores, share)
            reason = f"to find {100 * share:g}% of cases"
        case Capacity(read, posts) if read > 0 and posts > 0:
            threshold = thresholds.threshold_for_workload(labels, scores, prevalence, read / posts)
            reason = f"to read {read:,} of {posts:,} posts a day"
        case CostRatio(ratio) if ratio > 0:
            threshold = thresholds.threshold_for_cost_ratio(labels, scores, prevalence, ratio)
            reason = f"with a miss costing {ratio:g} false alarms"
        case _:
            raise PostlensError("Give a goal above 0, and a sensitivity as a share, such as 0.9.")
    summary = (
        f"Moved the threshold of {name} from {head.threshold:.3g} to {threshold:.3g}, "
        f"{reason}, where {100 * prevalence:.3g}% of posts are cases."
    )
    return Proposal(replace(head, threshold=threshold), summary, bundle)


def queue_moves(proposal: Proposal) -> Moves | None:
    """What the proposed threshold would do to undecided posts. None while there are none."""
    if not store_exists():
        return None
    name = proposal.head.card.name
    now = proposal.based_on.head(name).threshold
    moves = threshold_moves(open_store(), name, now, proposal.head.threshold)
    return moves if moves.undecided else None


def check_prevalence(prevalence: float) -> None:
    if not 0 < prevalence < 1:
        raise PostlensError("Give the prevalence as a share between 0 and 1, such as 0.05.")
