import pytest

from postlens.core.data.gated_sets import load_daic_woz, load_dash, load_edaic, load_swmh
from postlens.core.errors import PostlensError


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(content)


def facts(examples):
    return [(example.text, example.split, example.labels) for example in examples]


def test_swmh(tmp_path):
    forums = {"train": "SuicideWatch", "val": "Anxiety", "test": "offmychest"}
    write(
        tmp_path, {f"{n}.csv": f'text,label\n"A post, {n}",self.{f}\n' for n, f in forums.items()}
    )
    assert facts(load_swmh(tmp_path)) == [
        ("A post, train", "train", {"suicide": 1}),
        ("A post, val", "validation", {"suicide": 0}),
        ("A post, test", "test", {"suicide": 0}),
    ]
    write(tmp_path, {"val.csv": "text,label\nA post,3\n"})
    with pytest.raises(PostlensError, match=r"val\.csv, row 1"):
        list(load_swmh(tmp_path))


def test_edaic_labels_come_from_the_score(tmp_path):
    for number, (name, score) in enumerate({"train": 10, "dev": 9, "test": 24}.items(), 300):
        scores = f"Participant_ID,Gender,PHQ_Binary,PHQ_Score\n{number},female,0,{score}\n"
        turns = "Start_Time,End_Time,Text,Confidence\n1.0,2.5, not well,0.9\n3,4,NA,0.8\n"
        write(tmp_path, {f"labels/{name}_split.csv": scores})
        write(tmp_path, {f"{number}_P/{number}_Transcript.csv": turns})
    assert facts(load_edaic(tmp_path)) == [
        ("not well\nNA", "train", {"depression": 1}),
        ("not well\nNA", "validation", {"depression": 0}),
        ("not well\nNA", "test", {"depression": 1}),
    ]
    (tmp_path / "301_P/301_Transcript.csv").unlink()
    with pytest.raises(PostlensError, match="301_Transcript"):
        list(load_edaic(tmp_path))


def test_daic_woz_leaves_the_interviewer_out(tmp_path):
    header = "Participant_ID,PHQ8_Binary,PHQ8_Score,Gender\n"
    turns = (
        "start_time\tstop_time\tspeaker\tvalue\n1.0\t2.0\tEllie\thow are you\n\n"
        "2.1\t3.0\tParticipant\tum, tired\n3.1\t4.0\tParticipant\ti don't sleep\n"
    )
    train = "".join(f"{number},0,3,1\n" for number in range(300, 330))
    write(tmp_path, {f"{number}_TRANSCRIPT.csv": turns for number in range(300, 331)})
    write(tmp_path, {"train_split_Depression_AVEC2017.csv": header + train})
    write(tmp_path, {"dev_split_Depression_AVEC2017.csv": header + "330,1,12,0\n"})
    *learnt, tested = facts(load_daic_woz(tmp_path))
    assert tested == ("um, tired\ni don't sleep", "test", {"depression": 1})
    assert len(learnt) == 30 and {split for _, split, _ in learnt} == {"train", "validation"}
    write(tmp_path, {"dev_split_Depression_AVEC2017.csv": header + "330,1,,0\n"})
    with pytest.raises(PostlensError, match="PHQ8_Score from 0 to 24"):
        list(load_daic_woz(tmp_path))


def test_dash_takes_its_columns_from_the_user(tmp_path):
    rows = [f"This is the post number {n},{'Addicted ' if n % 2 else 'other'}" for n in range(60)]
    write(tmp_path, {"dash.csv": "\n".join(["tweet,class", *rows, rows[0]])})
    examples = list(load_dash(tmp_path / "dash.csv", "tweet", "class", "addicted"))
    assert len(examples) == 60 and len({example.split for example in examples}) == 3
    assert all(one.labels == {"substance": int(one.text[-1]) % 2} for one in examples)
    with pytest.raises(PostlensError, match="Addicted"):
        list(load_dash(tmp_path / "dash.csv", "tweet", "class", "yes"))
