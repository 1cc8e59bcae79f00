"""Importing CSV exports. docs/importing.md says what they may hold."""

from mocknetsuite.importing.exports.options import Options, Problem
from mocknetsuite.importing.exports.report import Report
from mocknetsuite.importing.exports.running import importable, run

__all__ = ["Options", "Problem", "Report", "importable", "run"]
