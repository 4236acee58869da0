"""Serves the page to this computer alone."""

import json
import signal
import webbrowser
from typing import Any

import panel as pn
from bokeh.server.auth_provider import AuthProvider
from panel.io.server import get_server
from tornado.web import HTTPError

from .page import Page
from .shelf import Shelf


def _reader(handler: Any) -> Any:
    """Another site's page can reach this port too, but it cannot give this host and origin."""
    request = handler.request
    own = f"http://{request.host}"
    if request.host_name != "localhost" or request.headers.get("Origin", own) != own:
        raise HTTPError(403)
    handler.set_header("Content-Security-Policy", "frame-ancestors 'none'")
    return "reader"


class _OwnOriginOnly(AuthProvider):
    get_user = staticmethod(_reader)
    login_url = "/"


def serve(shelf: Shelf, port: int, browser: bool, as_json: bool) -> None:
    """It runs until the process is stopped."""
    pn.extension("vega", browser_info=False)
    server = get_server(
        lambda: Page(shelf).open_soon(),
        port=port,
        address="127.0.0.1",
        title="ridgesim",
        location=False,
        auth_provider=_OwnOriginOnly(),
    )
    url = f"http://localhost:{server.port}/"
    print(
        json.dumps({"url": url}) if as_json else f"The explorer is at {url}. Ctrl-C stops it.",
        flush=True,
    )
    if browser:
        webbrowser.open(url)
    # The page stores nothing, so Ctrl-C need not wait for a simulation.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    server.start()
    server.io_loop.start()
