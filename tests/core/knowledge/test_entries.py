import pytest

from postlens.core.errors import PostlensError
from postlens.core.knowledge.entries import read_entries, spell_out

WORRY = '[worry]\nsummary = "Unease."\ncues = ["fret"]\n'


def test_choices_are_spelt_out_once_each():
    assert spell_out(["feel/am low/down", "feel low"]) == (
        "feel low",
        "feel down",
        "am low",
        "am down",
    )


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ([WORRY, WORRY], "'worry' is written twice"),
        ([WORRY + 'relations.causes = ["doom"]'], "'doom', which is no concept"),
        ([WORRY + "colour = 1"], "0.toml is malformed"),
        (["[worry"], "0.toml is malformed"),
    ],
)
def test_mistakes_are_named(tmp_path, files, message):
    for number, text in enumerate(files):
        (tmp_path / f"{number}.toml").write_text(text)
    with pytest.raises(PostlensError, match=message):
        read_entries(tmp_path)
