"""A team's own rehearsal, from a YAML file or from Python. docs/own-rehearsals.md gives its vocabulary."""

from orchestrator.rehearsal.own.own_flow import OwnFlow, from_data, from_file

__all__ = ["OwnFlow", "from_data", "from_file"]
