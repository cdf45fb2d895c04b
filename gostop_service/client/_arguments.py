"""The short forms that callers may use in place of a message."""

import uuid
from collections.abc import Sequence

from gostop_service.v1 import rules_pb2, scorekeeper_service_pb2
from gostop_service.v1.cards_pb2 import Card


def preset(name: str) -> rules_pb2.Preset.ValueType:
    wanted = f"PRESET_{name.strip().upper().replace('-', '_')}"
    known = rules_pb2.Preset.keys()[1:]
    if wanted not in known:
        names = ", ".join(key.removeprefix("PRESET_").lower() for key in known)
        raise ValueError(f"{name!r} is not a preset; choose from {names}")
    return rules_pb2.Preset.Value(wanted)


def rules(value: str | rules_pb2.Rules) -> rules_pb2.Rules:
    return rules_pb2.Rules(preset=preset(value)) if isinstance(value, str) else value


def pile(value: str | Sequence[Card.ValueType]) -> scorekeeper_service_pb2.Pile:
    if isinstance(value, str):
        return scorekeeper_service_pb2.Pile(text=value)
    return scorekeeper_service_pb2.Pile(cards=value)


def request_id() -> str:
    return str(uuid.uuid4())
