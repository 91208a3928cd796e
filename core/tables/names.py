"""What people call their columns, likeliest first."""

import re

TEXT = (
    "fulltext text selftext body posttext post postbody postcontent content message messagetext "
    "comment commenttext commentbody textdata tweet tweettext posts comments messages tweets "
    "statement sentence utterance transcript"
).split()
TITLE = ["title", "posttitle", "subject", "headline"]
ID = (
    "idstr id commentid postid messageid tweetid submissionid recordid rowid pid uuid guid "
    "identifier reference ref"
).split()
AUTHOR = (
    "author authorname username userscreenname screenname user authorid userid handle "
    "postedby poster sender writer participantid participant patientid"
).split()
DATE = (
    "createdutc createdat created date datetime timestamp postedat postedon posted postdate "
    "dateposted createddate datecreated createdon publishedat published sentat time"
).split()
KNOWN = frozenset(TEXT + TITLE + ID + AUTHOR + DATE)


def plain(name: str) -> str:
    """Equal for `Post Text`, `post_text` and `postText`."""
    return re.sub(r"[\W_]+", "", name.casefold())
