"""Python Beam's local job service, on loopback alone. Prints its port, and ends when its input does.

It runs each bundle as many more times as its argument says, as a runner does when it retries.
"""
import sys

import grpc._server
from apache_beam.runners.portability import local_job_service
from apache_beam.runners.portability.fn_api_runner import fn_runner, worker_handlers

# It would listen on every interface, and hand workers the machine's name.
listen = grpc._server._Server.add_insecure_port
grpc._server._Server.add_insecure_port = lambda server, address: listen(server, "127.0.0.1:" + address.split(":")[-1])
worker_handlers.ExternalWorkerHandler.host_from_worker = lambda _: "127.0.0.1"

create = fn_runner.FnApiRunner.__init__
repeats = int(sys.argv[1])
fn_runner.FnApiRunner.__init__ = lambda runner, **options: create(runner, **{**options, "bundle_repeat": repeats})


class Service(local_job_service.LocalJobServicer):
    def get_service_address(self):
        return "127.0.0.1"


service = Service()
print(service.start_grpc_server(), flush=True)
sys.stdin.read()
service.stop()
