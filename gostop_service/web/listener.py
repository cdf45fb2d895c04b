"""The gateway's sockets and its TLS."""

import errno
import socket
import ssl
import tempfile
from contextlib import ExitStack
from pathlib import Path

from gostop_service.address import Address
from gostop_service.api import tls
from gostop_service.errors import StartupError
from gostop_service.settings import Settings
from gostop_service.text_files import read_text

_KEEPALIVE_PROBES = 4


def listen(settings: Settings, *, reuse_port: bool) -> list[socket.socket]:
    """Take the web port. If it is busy and nobody asked for it, take a free one."""
    address = settings.web_listen
    assert address is not None
    try:
        try:
            return _listen(address, settings.keepalive_seconds, reuse_port)
        except OSError as error:
            if error.errno != errno.EADDRINUSE or "web_listen" in settings.model_fields_set:
                raise
            return _listen(Address(address.host, 0), settings.keepalive_seconds, reuse_port)
    except (socket.gaierror, UnicodeError) as error:
        raise StartupError(f"--web-listen: unknown host {address.host!r}") from error
    except OSError as error:
        raise StartupError(f"--web-listen: can't listen on {address}: {error.strerror}") from error


def _listen(address: Address, keepalive_seconds: float, reuse_port: bool) -> list[socket.socket]:
    """Listen on each of a name's addresses, such as both of localhost's, with one port."""
    found = socket.getaddrinfo(*address, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
    sockets: list[socket.socket] = []
    with ExitStack() as on_failure:
        for family, kind, protocol, _, target in dict.fromkeys(found):
            port = sockets[0].getsockname()[1] if sockets else address.port
            try:
                listener = on_failure.enter_context(socket.socket(family, kind, protocol))
                listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
                if reuse_port:
                    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
                _keep_alive(listener, keepalive_seconds)
                listener.bind((target[0], port, *target[2:]))
                listener.listen()
            except OSError as error:
                if error.errno == errno.EADDRINUSE or (target == found[-1][4] and not sockets):
                    raise
                listener.close()  # such as ::1, where IPv6 is off
            else:
                sockets.append(listener)
        on_failure.pop_all()
    return sockets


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
