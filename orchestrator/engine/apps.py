from django.apps import AppConfig


class EngineConfig(AppConfig):
    name = "orchestrator.engine"

    def ready(self) -> None:
        from mocknetsuite.scripting import counts, library
        from orchestrator.engine import instances, other_teams, pairs

        counts.set_counter(pairs.Counter())
        instances.register()
        library.register(other_teams.SCRIPT, other_teams.ENTRY_POINTS)
