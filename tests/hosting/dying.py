"""Settings for a command that is killed just before the first statement that holds DIE_AT."""

import os
import signal

from django.db.backends.signals import connection_created

from tests.support.quick_settings import *  # noqa: F403


def _die(execute, sql, params, *rest):
    if os.environ["DIE_AT"] in f"{sql} {params}":
        os.kill(os.getpid(), signal.SIGKILL)
    return execute(sql, params, *rest)


def _watch(connection, **_):
    connection.execute_wrappers.append(_die)


connection_created.connect(_watch)
