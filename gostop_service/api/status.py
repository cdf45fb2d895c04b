"""The one table from a refusal's reason to its status code."""

from google.protobuf.message import Message
from google.rpc import error_details_pb2, status_pb2
from grpc import StatusCode

from gostop_service.errors import RefusedError

DOMAIN = "gostop"
_MAX_MESSAGE_LENGTH = 400  # it travels twice in trailers, of which clients take only 8 KiB

CODES = {
    reason: code
    for code, reasons in {
        StatusCode.INVALID_ARGUMENT: "INVALID_FIELD INVALID_RULES ILLEGAL_ACTION",
        StatusCode.UNAUTHENTICATED: "TOKEN_MISSING TOKEN_INVALID JWT_INVALID",
        StatusCode.PERMISSION_DENIED: "BANNED NOT_HOST KICKED SPECTATORS_BARRED FEATURE_DISABLED",
        StatusCode.NOT_FOUND: "PLAYER_NOT_FOUND TABLE_NOT_FOUND ROUND_NOT_FOUND",
        StatusCode.ALREADY_EXISTS: "ALREADY_LINKED",
        StatusCode.FAILED_PRECONDITION: """
            NOT_SEATED ALREADY_SEATED NOT_YOUR_TURN NOT_ENOUGH_CHIPS TABLE_FULL NOT_READY
            ROUND_IN_PROGRESS NOT_A_FREE_TABLE REFILL_UNAVAILABLE REQUEST_ID_REUSED
            NOT_A_PRACTICE_TABLE""",
        StatusCode.ABORTED: "STALE_DECISION STALE_COMMITMENT REPLACED",
        StatusCode.RESOURCE_EXHAUSTED: """
            RATE_LIMITED TOO_MANY_STREAMS SERVER_FULL TOO_SLOW BOTS_BUSY""",
        StatusCode.UNAVAILABLE: "DRAINING STORE_UNAVAILABLE KEYS_UNAVAILABLE TABLE_MOVING",
        StatusCode.INTERNAL: "SERVER_ERROR",
    }.items()
    for reason in reasons.split()
}


def message_of(refusal: RefusedError) -> str:
    return str(refusal)[:_MAX_MESSAGE_LENGTH]


def retry_ms(refusal: RefusedError) -> int | None:
    """Round up, so that a client that waits this long isn't refused again."""
    return None if refusal.retry_seconds is None else int(refusal.retry_seconds * 1000) + 1


def status_of(refusal: RefusedError) -> status_pb2.Status:
    name = refusal.reason_name
    details: list[Message] = [
        error_details_pb2.ErrorInfo(reason=name, domain=DOMAIN, metadata=refusal.metadata)
    ]
    if (delay_ms := retry_ms(refusal)) is not None:
        retry = error_details_pb2.RetryInfo()
        retry.retry_delay.FromMilliseconds(delay_ms)
        details.append(retry)
    status = status_pb2.Status(code=CODES[name].value[0], message=message_of(refusal))
    for detail in details:
        status.details.add().Pack(detail)
    return status
