"""What the parts of a server share. Tests and simulations swap the clock and the entropy."""

from dataclasses import dataclass

from gostop_service.clock import Clock
from gostop_service.entropy import Entropy
from gostop_service.metrics import Metrics
from gostop_service.settings import Settings
from gostop_service.store.base import Store


@dataclass(frozen=True, slots=True)
class Context:
    settings: Settings
    store: Store
    clock: Clock
    entropy: Entropy
    metrics: Metrics
