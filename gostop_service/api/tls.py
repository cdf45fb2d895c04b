"""The server's certificate, checked before gRPC sees it: gRPC only says that it can't bind."""

from pathlib import Path

import grpc
from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric import ec, rsa
from cryptography.hazmat.primitives.serialization import load_pem_private_key

from gostop_service.errors import StartupError
from gostop_service.settings import Settings
from gostop_service.text_files import read_text


def trusting(ca_path: Path) -> grpc.ChannelCredentials:
    roots = read_text(ca_path, "--cluster-tls-ca").encode()
    try:
        x509.load_pem_x509_certificates(roots)
    except ValueError as error:
        raise StartupError(f"--cluster-tls-ca: {ca_path} is not a PEM certificate") from error
    return grpc.ssl_channel_credentials(roots)


def credentials_of(settings: Settings) -> grpc.ServerCredentials | None:
    cert_path, key_path = settings.tls_cert, settings.tls_key
    return credentials(cert_path, key_path) if cert_path and key_path else None


def credentials(cert_path: Path, key_path: Path) -> grpc.ServerCredentials:
    chain = read_text(cert_path, "--tls-cert").encode()
    key = read_text(key_path, "--tls-key").encode()
    try:
        certificate = x509.load_pem_x509_certificates(chain)[0]
    except ValueError as error:
        raise StartupError(f"--tls-cert: {cert_path} is not a PEM certificate") from error
    try:
        private_key = load_pem_private_key(key, password=None)
    except (ValueError, TypeError, UnsupportedAlgorithm) as error:
        raise StartupError(f"--tls-key: {key_path} is not an unencrypted PEM key") from error
    if private_key.public_key() != certificate.public_key():
        raise StartupError(f"--tls-key: {key_path} is not the key of {cert_path}")
    if not _suits_grpc(private_key):
        raise StartupError(f"--tls-key: gRPC needs an RSA, P-256 or P-384 key; {key_path} is not")
    return grpc.ssl_server_credentials([(key, chain)])


def _suits_grpc(key: object) -> bool:
    """With an Ed25519 or P-521 key it would start, and then fail its own clients' handshakes."""
    if isinstance(key, ec.EllipticCurvePrivateKey):
        return isinstance(key.curve, ec.SECP256R1 | ec.SECP384R1)
    return isinstance(key, rsa.RSAPrivateKey)
