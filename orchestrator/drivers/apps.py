from django.apps import AppConfig


class DriversConfig(AppConfig):
    name = "orchestrator.drivers"

    def ready(self) -> None:
        from mocknetsuite import world
        from orchestrator.drivers.live.world import LiveWorld

        world.set_default(LiveWorld())
