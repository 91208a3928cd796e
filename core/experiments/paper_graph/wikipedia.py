"""Summaries from Wikipedia. It sends the names out, so only an explicit flag may lead here."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import requests
from requests.adapters import HTTPAdapter
from urllib3.util import Retry

from postlens.core.errors import PostlensError

API = "https://en.wikipedia.org/w/api.php"

_TITLES_A_REQUEST = 50  # extracts then come 20 at a time
_TIMEOUT_SECONDS = 30
_RETRY = Retry(total=5, connect=1, status_forcelist=(429, 503), backoff_factor=1)
_QUERY = {
    "action": "query",
    "format": "json",
    "formatversion": "2",
    "prop": "extracts|pageprops",
    "ppprop": "disambiguation",
    "exintro": "1",
    "explaintext": "1",
    "exsentences": "3",
    "redirects": "1",
}


class Article(NamedTuple):
    title: str
    summary: str


def fetch_articles(names: Sequence[str], api: str = API) -> dict[str, Article]:
    """By name. A name with no article, or with only a list of meanings, is left out."""
    # In a request, "|" parts titles, and no title holds one.
    names = [name for name in names if "|" not in name]
    articles: dict[str, Article] = {}
    with requests.Session() as session:
        session.mount(api, HTTPAdapter(max_retries=_RETRY))
        session.headers["User-Agent"] = "Postlens (knowledge graph builder)"
        for start in range(0, len(names), _TITLES_A_REQUEST):
            articles |= _articles(session, api, names[start : start + _TITLES_A_REQUEST])
    return articles


def _articles(session: requests.Session, api: str, names: Sequence[str]) -> dict[str, Article]:
    titles = {name: name for name in names}
    summaries, ambiguous = {}, set()
    for answer in _pages_of_answer(session, api, _QUERY | {"titles": "|".join(names)}):
        for kind in ("normalized", "redirects"):
            moves = {move["from"]: move["to"] for move in answer.get(kind, [])}
            titles = {name: moves.get(title, title) for name, title in titles.items()}
        for page in answer.get("pages", []):
            if "disambiguation" in page.get("pageprops", {}):
                ambiguous.add(page["title"])
            if page.get("extract"):
                summaries[page["title"]] = " ".join(page["extract"].split())
    return {
        name: Article(title, summaries[title])
        for name, title in titles.items()
        if title in summaries and title not in ambiguous
    }


def _pages_of_answer(
    session: requests.Session, api: str, query: dict[str, str]
) -> Iterator[dict[str, Any]]:
    following: dict[str, str] | None = {}
    while following is not None:
        try:
            response = session.get(api, params=query | following, timeout=_TIMEOUT_SECONDS)
            response.raise_for_status()
            answer = response.json()
            yield answer["query"]
        except (requests.RequestException, KeyError) as error:
            # Its own message holds the address, and so the names.
            raise PostlensError(
                f"Wikipedia gave no usable answer ({type(error).__name__}). Check the "
                "connection, or wait out its rate limit, then run the command again."
            ) from None
        following = answer.get("continue")
