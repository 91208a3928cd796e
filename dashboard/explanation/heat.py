"""One colour scale for all posts, so that a bland post looks pale."""

from collections.abc import Sequence

from postlens.core.records import SpanWeight
from postlens.dashboard.explanation.quoting import Mark
from postlens.dashboard.explanation.wording import percent, signed
from postlens.dashboard.look import ACCENT, LOWERS, RAISES

FULL_EFFECT = 1.5  # log-odds
FULL_ATTENTION = 4  # times an even share

_DEEPEST = 0.62  # opacity; any deeper and the text's contrast fails in the dark theme
_NEGLIGIBLE = 0.005


def effect_strength(effect: float) -> float:
    """From 0 to 1. The curve keeps small effects visible."""
    return float(min(abs(effect) / FULL_EFFECT, 1.0) ** 0.75)


def effect_colour(effect: float) -> str:
    return _tint(RAISES if effect > 0 else LOWERS, effect_strength(effect))


def attention_colour(even_shares: float) -> str:
    return _tint(ACCENT, min(even_shares / FULL_ATTENTION, 1.0))


def effect_marks(weights: Sequence[SpanWeight]) -> list[Mark]:
    return [
        _mark(weight, effect_colour(weight.effect), estimate=not weight.exact)
        for weight in weights
        if abs(weight.effect) >= _NEGLIGIBLE
    ]


def attention_marks(weights: Sequence[SpanWeight]) -> list[Mark]:
    return [_mark(weight, attention_colour(weight.attention * len(weights))) for weight in weights]


def strongest(weights: Sequence[SpanWeight], most: int, sign: int = 0) -> list[SpanWeight]:
    """The largest exact effects, of one sign or of either. A page never names an estimate."""
    chosen = [weight for weight in weights if weight.exact]
    if sign:
        chosen = [weight for weight in chosen if weight.effect * sign >= _NEGLIGIBLE]
    return sorted(chosen, key=lambda weight: -abs(weight.effect))[:most]


def _mark(weight: SpanWeight, colour: str, estimate: bool = False) -> Mark:
    effect = signed(weight.effect) + ("" if weight.exact else " (estimate)")
    title = f"Effect {effect}, attention {percent(weight.attention)}"
    kind = "pl-heat pl-estimate" if estimate else "pl-heat"
    return Mark(weight.start, weight.end, kind, title, f"background:{colour}")


def _tint(colour: str, strength: float) -> str:
    return f"{colour}{round(255 * _DEEPEST * strength):02x}"
