from orchestrator.drivers.live import services
from orchestrator.management.service import ServiceCommand


class Command(ServiceCommand):
    help = "Start what is scheduled, apart from the pages."
    title = "beat process"
    service = staticmethod(services.beat)
