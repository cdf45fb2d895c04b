"""The gateway's sockets and its TLS."""

import socket
import ssl
import tempfile
from functools import partial
from pathlib import Path

from gostop_service import ports
from gostop_service.api import tls
from gostop_service.errors import StartupError
from gostop_service.settings import Settings
from gostop_service.text_files import read_text

_KEEPALIVE_PROBES = 4


def listen(settings: Settings, *, reuse_port: bool) -> list[socket.socket]:
    def start(listener: socket.socket) -> None:
        _keep_alive(listener, settings.keepalive_seconds)
        listener.listen()

    return ports.take_web_port(settings, partial(ports.bind, reuse_port=reuse_port, then=start))


def _keep_alive(listener: socket.socket, seconds: float) -> None:
    """HTTP/1.1 has no ping, so the kernel probes. Accepted connections inherit these options."""
    idle = min(max(round(seconds), 1), 32_767)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    options = {
        "TCP_KEEPIDLE": idle,
        "TCP_KEEPALIVE": idle,  # its name on macOS
        "TCP_KEEPINTVL": max(idle // _KEEPALIVE_PROBES, 1),
        "TCP_KEEPCNT": _KEEPALIVE_PROBES,
        "TCP_USER_TIMEOUT": 2 * idle * 1000,  # probes stop while sent data is unacknowledged
    }
    for name, value in options.items():
        if hasattr(socket, name):
            listener.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)


def tls_context(cert_path: Path, key_path: Path) -> ssl.SSLContext:
    tls.credentials(cert_path, key_path)  # for its clear errors
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        try:
            context.load_cert_chain(cert_path, key_path)
        except ssl.SSLError:
            # OpenSSL reads only files, and only tidy ones. This copy is its owner's alone.
            with tempfile.NamedTemporaryFile("w") as tidy:
                tidy.write(read_text(cert_path, "--tls-cert") + read_text(key_path, "--tls-key"))
                tidy.flush()
                context.load_cert_chain(tidy.name)
    except OSError as error:
        raise StartupError(f"--tls-cert: HTTPS can't use {cert_path}: {error.strerror}") from error
    return context
