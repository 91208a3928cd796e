"""Putting posts with known scores in a store, and deciding them, in few words."""

import json

import sqlalchemy as sa

from postlens.core.records import Assessment, Coverage, HeadScore, Statement
from postlens.core.review.decisions import decide
from postlens.core.review.export import export
from postlens.core.review.importing import import_table
from postlens.core.review.posts import read_post
from postlens.core.review.queue import View, list_posts
from postlens.core.review.ranking import follow_bundle
from postlens.core.review.schema import posts
from postlens.core.review.scoring import save_assessments
from postlens.core.tables.columns import guess_columns
from postlens.core.tables.reading import open_table
from postlens.core.text.mentions import Mention


def import_file(store, path):
    table = open_table(path)
    return import_table(store, table, guess_columns(table), "lead")


def import_rows(store, folder, rows):
    path = folder / "posts.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return import_file(store, path)


def stored_ids(store):
    """The store's id for each of the file's."""
    with store.reading() as db:
        return dict(db.execute(sa.select(posts.c.source_id, posts.c.id).order_by(posts.c.id)).all())


def listed(store, reviewer="ann", **view):
    return [line.source_id for line in list_posts(store, View(**view), reviewer, 1000)]


def exported(store, kind, **options):
    return list(export(store, kind, "lead", **options).rows)


def act(store, source_id, action, reviewer="ann", *, second_read=False, **details):
    post = read_post(store, stored_ids(store)[source_id])
    return decide(store, post.shown(verdicts_hidden=second_read), reviewer, action, **details)


class Filler:
    """`fill(a={"stress": 0.9, "statement": "own"})` stores the post `a`. Other scores are 0.1."""

    def __init__(self, store, bundle, folder):
        self.store, self.bundle, self.folder = store, bundle, folder

    def __call__(self, **described):
        rows = {
            name: {"id": name, "text": f"the words of post {name}"}
            | {key: post[key] for key in ("text", "author", "date") if key in post}
            for name, post in described.items()
        }
        batch_id = import_rows(self.store, self.folder, rows.values())
        ids = stored_ids(self.store)
        assessments = {ids[name]: self._assessment(post) for name, post in described.items()}
        save_assessments(self.store, follow_bundle(self.store, self.bundle).scorer, assessments)
        return batch_id

    def _assessment(self, post):
        scores = {name: post.get(name, 0.1) for name in self.bundle.heads}
        heads = {name: HeadScore(score, score >= 0.5, 0.5) for name, score in scores.items()}
        mentions = [Mention(tag, 0, 3, "own") for tag in post.get("tags", ())]
        statements = ()
        if context := post.get("statement"):
            mentions.append(Mention("suicidal", *post.get("at", (0, 3)), context, cue=(0, 1)))
            statements = (Statement(0, 3, context, mentions[-1]),)
        reason = post.get("cannot_assess")
        status, heads = ("cannot_assess", {}) if reason else ("assessed", heads)
        found = tuple(mentions), statements, Coverage(5, 1)
        return Assessment(status, reason, heads, *found, self.bundle.version)
