"""`manage.py`, with uvicorn put in daphne's place and everything else the same."""

import os
import socket
from typing import Any

import django
import uvicorn

from golfsite import cli


def run(application: Any, listener: socket.socket) -> None:
    config = uvicorn.Config(application, lifespan="off", log_level="warning")
    uvicorn.Server(config).run([listener])


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "benchmarks.load.settings"
    django.setup()
    from golfsite.hosting import daphne_server

    daphne_server.run = run
    cli.main()
