"""Serves the page to this computer alone."""

import json
import webbrowser

import panel as pn
from bokeh.server.auth_provider import AuthProvider
from panel.io.server import get_server
from tornado.web import HTTPError, RequestHandler

from .page import Page
from .shelf import Shelf


def _reader(request: RequestHandler) -> str:
    """Another site's page can reach this port too, but it cannot give this host and origin."""
    host = request.request.host
    if (
        request.request.host_name != "localhost"
        or request.request.headers.get("Origin", f"http://{host}") != f"http://{host}"
    ):
        raise HTTPError(403)
    request.set_header("Content-Security-Policy", "frame-ancestors 'none'")
    return "reader"


class _OwnOriginOnly(AuthProvider):
    get_user = staticmethod(_reader)
    login_url = "/"


def serve(shelf: Shelf, port: int, browser: bool, as_json: bool) -> None:
    """Returns on Ctrl-C."""
    pn.extension("vega", browser_info=False)
    server = get_server(
        lambda: Page(shelf).view,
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
    server.run_until_shutdown()
