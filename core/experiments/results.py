"""An experiment's results: each seed's figures in tables, and what its charts need. No text."""

import json
import statistics
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from postlens.core.errors import PostlensError
from postlens.core.paths import home_folder

SHIPPED = Path(__file__).with_name("shipped")

Figures = dict[str, list[float]]  # by column, a value for each seed


@dataclass(frozen=True)
class Table:
    title: str
    note: str
    subject: str  # what a row is
    rows: dict[str, Figures]

    def cells(self) -> tuple[list[str], list[list[str]]]:
        columns = list(next(iter(self.rows.values())))
        rows = [
            [name, *(spread(figures[column]) for column in columns)]
            for name, figures in self.rows.items()
        ]
        return [self.subject, *columns], rows


@dataclass(frozen=True)
class Result:
    name: str  # of its command
    method: str
    tables: dict[str, Table]
    details: dict[str, Any] = field(default_factory=dict)

    def to_json(self) -> str:
        return json.dumps(rounded(asdict(self)), ensure_ascii=False, separators=(",", ":")) + "\n"

    def to_printed(self) -> Any:
        """For `--json`. The comparison of continual methods is printed by method."""
        return rounded(self.details.get("methods") or asdict(self))

    def save(self, folder: Path) -> Path:
        return write_whole(folder / f"{self.name}.json", self.to_json())

    @classmethod
    def load(cls, path: Path) -> "Result":
        try:
            stored = json.loads(path.read_bytes())
            tables = {key: Table(**table) for key, table in stored["tables"].items()}
            return cls(**stored | {"tables": tables})
        except (ValueError, KeyError, TypeError, AttributeError):
            raise PostlensError(
                f"{path} is not an experiment's result. Delete it, or run the experiment again."
            ) from None


def own_results_folder() -> Path:
    return home_folder() / "experiments"


def load_results(folder: Path) -> dict[str, Result]:
    return {result.name: result for result in map(Result.load, sorted(folder.glob("*.json")))}


def by_seed(runs: Sequence[Mapping[str, float]]) -> Figures:
    return {column: [run[column] for run in runs] for column in runs[0]}


def spread(values: Sequence[float]) -> str:
    """The mean and the standard deviation over seeds."""
    mean, deviation = statistics.fmean(values), statistics.stdev(values)
    counted = all(isinstance(value, int) for value in values)
    style = "z,.0f" if counted else "z.1f" if mean >= 1.5 else "z.3f"
    return f"{mean:{style}} ± {deviation:{style}}".replace("-", "−")


def rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: rounded(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [rounded(item) for item in value]
    return round(value, 5) if isinstance(value, float) else value


def write_whole(path: Path, text: str) -> Path:
    """A run that is stopped halfway leaves no half-written file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".partial")
    draft.write_text(text, encoding="utf-8")
    return draft.replace(path)
