from orchestrator.drivers.live import services
from orchestrator.management.service import ServiceCommand


class Command(ServiceCommand):
    help = "Run jobs and actors, apart from the pages. Start as many as you like."
    title = "worker"
    service = staticmethod(services.worker)
