"""The ASGI application: static files, pages and sockets."""

import os
from typing import Any

import django
from channels.routing import URLRouter
from django.conf import settings
from django.contrib.staticfiles.handlers import ASGIStaticFilesHandler
from django.urls import re_path
from servestatic import ServeStaticASGI

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "golfsite.settings")
django.setup(set_prefix=False)

# These import models, which Django has only now loaded.
from coaching import ahead  # noqa: E402
from golfsite import sockets  # noqa: E402
from golfsite.hosting import proxies  # noqa: E402
from golfsite.hosting.form_queue import FormQueue  # noqa: E402
from golfsite.hosting.pages import Pages  # noqa: E402
from golfsite.hosting.request_queue import RequestQueue  # noqa: E402
from golfsite.hosting.startup import collect_static  # noqa: E402
from live import topics  # noqa: E402

__all__ = ["application"]


def _with_static_files(pages: Any) -> Any:
    if settings.DEBUG:
        return ASGIStaticFilesHandler(pages)
    collect_static()
    return ServeStaticASGI(
        pages, root=settings.STATIC_ROOT, prefix=settings.STATIC_URL, immutable_file_test="."
    )


async def _no_such_socket(scope: dict[str, Any], receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})


_http = _with_static_files(FormQueue(RequestQueue(Pages())))
_sockets = URLRouter([*sockets.routes, re_path("", _no_such_socket)])  # type: ignore[arg-type]


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    topics.start()
    ahead.start()
    if scope["type"] == "websocket":
        await _sockets(scope, receive, send)
    elif scope["type"] == "http" and scope["path"].startswith("/ws/"):
        await proxies.require_upgrade(scope, send)
    elif scope["type"] == "http":
        await _http(proxies.with_public_scheme(scope), receive, send)
