"""What the engine has to tell: an error's cause, a note, a doubt, a reason or a hint."""

from dataclasses import dataclass
from typing import Any

from ..wording import worded


@dataclass(frozen=True, init=False)
class Fact:
    """A code and its fields. Programs act on those; `str` gives the words from wording/.

    >>> fact = Fact("not_accepted", word="zatch")
    >>> fact.code, fact["word"], str(fact)
    ('not_accepted', 'zatch', 'ZATCH is not in the word list.')
    """

    code: str
    fields: dict[str, Any]

    def __init__(self, code: str, /, **fields: Any) -> None:
        vars(self).update(code=code, fields=fields)

    def __getitem__(self, name: str) -> Any:
        return self.fields[name]

    def __hash__(self) -> int:
        return hash(self.code)

    def __str__(self) -> str:
        return worded(self.code, self.fields)

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> dict[str, str]:
        """In a result's schema a fact is its sentence."""
        return {"type": "str"}
