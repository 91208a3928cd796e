"""Who is at the keyboard: `current_user()`, and `require_lead()` before a lead's action."""

import getpass
from dataclasses import dataclass

import streamlit as st

from postlens.core.errors import PostlensError
from postlens.dashboard.server.login import has_expired, read_login
from postlens.dashboard.text import note

_NAME = "identity.name"


@dataclass(frozen=True)
class User:
    name: str  # with login, the email address: unlike a display name, users cannot choose it
    is_lead: bool


def current_user() -> User:
    """Without login this is the local user, who is a lead."""
    user = find_user()
    if user is None:
        raise PostlensError("Your login has ended. Reload the page and log in again.")
    return user


def require_lead() -> User:
    user = current_user()
    if not user.is_lead:
        raise PostlensError("Only a lead can do this. Ask one of your team's leads.")
    return user


def find_user() -> User | None:
    login = read_login()
    if login is None:
        return User(st.session_state.get(_NAME, "").strip() or getpass.getuser(), is_lead=True)
    role = login.role(st.user.to_dict())
    return User(str(st.user["email"]).lower(), role == "lead") if role else None


def show_login() -> None:
    """All that a stranger sees."""
    st.title("Postlens")
    if st.user.get("is_logged_in") and not has_expired(st.user.to_dict()):
        note("This account is not on the team's list. Ask a lead to add its verified address.")
        st.button("Log out", on_click=st.logout)
    else:
        note("This dashboard is for your service's reviewers.")
        st.button("Log in", on_click=st.login, type="primary")


def show_account(user: User) -> None:
    if read_login() is None:
        st.text_input(
            "Your name",
            key=_NAME,
            placeholder=getpass.getuser(),
            max_chars=80,
            bind="query-params",  # or a refresh would log decisions under another name
            help="Recorded with your decisions.",
        )
    else:
        note(f"{user.name} ({'lead' if user.is_lead else 'reviewer'})")
        st.button("Log out", on_click=st.logout)
