"""The base of everything that is shown to a caller as fields."""

import json
from dataclasses import dataclass, field, fields
from typing import Any, dataclass_transform, get_args

from ..engine.facts import Fact


@dataclass_transform(kw_only_default=True, frozen_default=True, field_specifiers=(field,))
class Model:
    """Every subclass is a frozen dataclass."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, kw_only=True)(cls)

    def json(self, indent: int | None = None) -> str:
        return json.dumps(self, indent=indent, ensure_ascii=False, default=plain)


def plain(value: Any) -> Any:
    """For `json.dumps`. A field that holds a fact gives its words, and a second field its code:
    `hint` and `hint_code`, or `notes` and `note_codes`.
    """
    if isinstance(value, Fact):
        return str(value)
    if not hasattr(value, "__dataclass_fields__"):
        return value.item() if hasattr(value, "item") else str(value)  # numpy's numbers; dates
    shown: dict[str, Any] = {}
    for each in fields(value):
        held = shown[each.name] = getattr(value, each.name)
        if each.type == list[Fact]:
            told = shown[each.name] = [fact for fact in held if str(fact)]
            shown[f"{each.name.removesuffix('s')}_codes"] = [fact.code for fact in told]
        elif Fact in (each.type, *get_args(each.type)):
            shown[f"{each.name}_code"] = held and held.code
    return shown
