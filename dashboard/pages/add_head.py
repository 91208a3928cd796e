"""The Add a head page: train on a labelled file, then approve or discard the result."""

import streamlit as st

from postlens.core.evaluation.results import Results, evaluate
from postlens.core.heads.adding import check_name, own_card, propose_head
from postlens.core.heads.labelled import FEWEST_OF_EACH
from postlens.core.heads.versions import Change, Proposal, approve
from postlens.core.report import wording
from postlens.dashboard.heads import results
from postlens.dashboard.heads.changes import CHOSEN_HEAD, change_button, show_saved, why_locked
from postlens.dashboard.heads.upload import ask_for_labelled_posts, progress_bar
from postlens.dashboard.resources import get_analyzer, get_bundle
from postlens.dashboard.text import label, note, notice

_TRAINED = "add_head.trained"


def show_form() -> None:
    note(
        "Teach Postlens a new question from posts that you have labelled: at least "
        f"{FEWEST_OF_EACH} cases and {FEWEST_OF_EACH} others, and 200 of each if you can. "
        "The posts are not stored, and the other heads do not change."
    )
    upload = ask_for_labelled_posts()
    if upload is None:
        return
    left, right = st.columns(2)
    name = left.text_input("Name", placeholder="sleep_trouble", help="Used in files and commands.")
    title = right.text_input("Title for reviewers", placeholder="Optional", max_chars=60)
    labelled_by = left.text_input("Who gave the labels", placeholder="For the board report")
    licence = right.text_input("Licence or terms", placeholder="For the board report")
    if not st.button("Train the head", type="primary"):
        return
    name = name.strip()
    check_name(name, get_bundle())
    labelled = upload.read()
    positive = [value for value, index in upload.meanings.items() if index]
    card = own_card(name, labelled, positive, title=title, labelled_by=labelled_by, licence=licence)
    with progress_bar(labelled) as progress:
        proposal = propose_head(get_analyzer(), card, labelled, progress)
        st.session_state[_TRAINED] = proposal, evaluate(proposal.head)
    st.rerun()


def put_to_use(proposal: Proposal, who: str) -> Change:
    change = approve(proposal, who)
    del st.session_state[_TRAINED]
    st.session_state[CHOSEN_HEAD] = proposal.head.card.name
    return change


def show_trained(proposal: Proposal, measured: Results) -> None:
    head = proposal.head
    st.subheader(label(head.card.title), anchor=False)
    notice(wording.headline(measured.overall))
    results.show_verdict(measured)
    note(" ".join((wording.meaning(head), *proposal.notes)))
    note(
        f"It is not in use yet. Its threshold is {head.threshold:.3g}. Once it is approved, "
        "you can change that, or roll the head back, on the Heads page."
    )
    with st.container(horizontal=True):
        change_button("Approve and use", lambda who: put_to_use(proposal, who))
        st.button("Discard", on_click=st.session_state.pop, args=(_TRAINED, None))
    accuracy, calibration, subgroups = st.tabs(["Accuracy", "Calibration", "Subgroups"])
    with accuracy:
        results.show_accuracy(head, measured, "new")
        note(f"{wording.METHOD} {wording.BASELINES}")
    with calibration:
        results.show_calibration(head, measured, "new")
    with subgroups:
        results.show_subgroups(measured)


st.title("Add a head")
show_saved()
if locked := why_locked():
    notice(locked)
elif _TRAINED in st.session_state:
    show_trained(*st.session_state[_TRAINED])
else:
    show_form()
