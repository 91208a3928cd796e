"""Alembic migrations of the review store. A released one is never edited."""
