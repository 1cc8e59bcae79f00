import socket

from orchestrator.drivers.live import leases
from orchestrator.drivers.models import Heartbeat
from orchestrator.engine.models import Actor


def test_a_worker_takes_over_at_once_only_from_a_process_that_it_could_see(account):
    pid = leases.worker_name().rpartition(":")[2]
    workers = {"dead": leases.worker_name(), "in another container": f"{socket.gethostname()}:1:{pid}"}
    for name, worker in workers.items():
        Heartbeat.beat(Heartbeat.Kind.WORKER, worker)
        Actor.objects.create(name=name, status="PROCESSING", worker=worker, arguments={}, user=0, role=0)

    leases.take_over_from_the_dead()

    statuses = dict(Actor.objects.values_list("name", "status"))
    assert statuses == {"dead": "PENDING", "in another container": "PROCESSING"}
