"""What the client copes with by itself, for a caller that wants to count or show it."""

from dataclasses import dataclass
from typing import Literal

from gostop_service.client._errors import ClientError

NoticeKind = Literal["retrying", "disconnected", "resumed", "snapshot", "gap", "refused"]


@dataclass(frozen=True, slots=True)
class Notice:
    """Passed to a client's `on_notice`.

    - retrying: a call, or the opening of a stream, failed with `error` and will be made again.
    - disconnected: an open stream broke with `error`, which is None after `drop`.
    - resumed: the stream is open again.
    - snapshot: it resumed with the present state in place of the updates that it missed.
    - gap: an update's sequence wasn't the next one. A sound server never causes this.
    - refused: an action was refused with `error`. If that can pass, it is sent again.
    """

    kind: NoticeKind
    error: ClientError | None = None
