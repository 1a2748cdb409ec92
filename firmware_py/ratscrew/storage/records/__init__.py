"""Every match, kept as it is played; and what is made of them. docs/records.md describes the format. Private."""

from ratscrew.storage.records.honours import Award, awards
from ratscrew.storage.records.log import MatchLog
from ratscrew.storage.records.reading import read_match
from ratscrew.storage.records.records import Records
from ratscrew.storage.records.values import OpenMatch, Setup, Standing, StoredMatch

__all__ = ["Award", "MatchLog", "OpenMatch", "Records", "Setup", "Standing", "StoredMatch", "awards", "read_match"]
