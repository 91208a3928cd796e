"""The router. To add a page, put its script in pages/ and its line in `PAGES`."""

from pathlib import Path

import streamlit as st

from postlens.dashboard import identity
from postlens.dashboard.errors import shown_errors
from postlens.dashboard.explanation.wording import LIMITS
from postlens.dashboard.look import apply_styles
from postlens.dashboard.review.resuming import resume_scoring
from postlens.dashboard.server.login import check_address
from postlens.dashboard.text import note

# By section: the script's name, which is also its address; its title; its Material icon.
PAGES = {
    "Posts": [
        ("inspect", "Inspect", "search"),
        ("import_posts", "Import", "upload_file"),
        ("queue", "Queue", "checklist"),
        ("audit", "Audit", "rule"),
    ],
    "Model": [
        ("heads", "Heads", "tune"),
        ("add_head", "Add a head", "add_circle"),
        ("evidence", "Evidence", "fact_check"),
        ("experiments", "Experiments", "science"),
        ("report", "Board report", "description"),
    ],
}


def main() -> None:
    st.set_page_config(
        page_title="Postlens", page_icon="🔎", layout="wide", initial_sidebar_state=220
    )
    apply_styles()
    with shown_errors():
        check_address(st.get_option("server.address") or "")
        user = identity.find_user()
        if user is None:
            st.navigation([st.Page(identity.show_login, title="Log in")], position="hidden").run()
            return
        sections = {section: [_page(*page) for page in pages] for section, pages in PAGES.items()}
        page = st.navigation(sections, expanded=True)
        with st.sidebar:
            identity.show_account(user)
            note(LIMITS)
        resume_scoring()
        page.run()


def _page(name: str, title: str, icon: str) -> st.Page:
    script = Path(__file__).parent / "pages" / f"{name}.py"
    return st.Page(script, title=title, icon=f":material/{icon}:", default=name == "inspect")


if __name__ == "__main__":
    main()
