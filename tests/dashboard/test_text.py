from postlens.dashboard.text import label, table


def test_a_label_holds_no_live_markdown():
    assert label("![a](b) *c*\n# d") == r"\!\[a\]\(b\) \*c\* \# d"
    assert label(":smile: ->") == "\\:\u2060smile\\: \\-\u2060\\>"


def test_a_tables_cells_and_headings_stay_text():
    html = table(["<b>"], [["<img src=x>"]])
    assert "&lt;b&gt;" in html
    assert "&lt;img src=x&gt;" in html
