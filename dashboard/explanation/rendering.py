"""HTML from the macros in templates/. It escapes everything, and knows nothing of Streamlit."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from postlens.core.records import NEUTRAL_BASELINE
from postlens.dashboard.explanation import heat, wording

_environment = Environment(
    loader=PackageLoader("postlens.dashboard.explanation"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_environment.globals |= {"heat": heat, "wording": wording}
_environment.globals |= {"NEUTRAL_BASELINE": NEUTRAL_BASELINE}
_environment.filters |= {
    "score": wording.score,
    "signed": wording.signed,
    "percent": wording.percent,
    "counted": wording.counted,
}


def render(macro: str, *args: Any, **kwargs: Any) -> Markup:
    """`macro` is "file.name"."""
    file, name = macro.split(".")
    module = _environment.get_template(f"{file}.jinja").module
    html: Markup = getattr(module, name)(*args, **kwargs)
    return html
