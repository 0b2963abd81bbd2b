"""How a game is made, and made again from a pickle."""

from collections.abc import Mapping
from typing import NamedTuple

from grundy import _native
from grundy._settings import Number, Settings, parameter_values


class Recipe(NamedTuple):
    """All that is needed to make a game. A pickle holds it as a plain tuple, so the fields keep their order."""

    source: str
    """A GAME of the command line or, if `is_rule_text`, the text of a rule file."""
    is_rule_text: bool
    ring: bool
    name: str | None
    """A name to use in place of the one that the rules give."""
    settings: Settings
    conjecture: bool = False
    misere: bool = False

    def rules(self, parameters: Mapping[str, Number] | None) -> _native.Rules:
        read = _native.Rules.from_text if self.is_rule_text else _native.Rules
        rules = read(self.source, parameter_values(parameters))
        if self.ring:
            rules = rules.ring()
        if self.misere:
            rules = rules.misere()
        if self.name is not None:
            rules = rules.named(self.name)
        return rules
