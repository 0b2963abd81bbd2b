"""Counts of the sums that lose and win."""

from dataclasses import dataclass

from grundy._settings import Number, number, spell

_MOST_BITS_SHOWN = 2000
"""Python may refuse to write an integer of over 640 digits in decimal, and a repr must not fail."""

_WORD_END = 2**64


@dataclass(frozen=True, repr=False)
class Counts:
    """How many sums the player to move loses and wins; with `mod`, their remainders."""

    losing: int
    winning: int

    def __repr__(self) -> str:
        return f"Counts(losing={_shown(self.losing)}, winning={_shown(self.winning)})"


def _shown(count: int) -> str:
    return repr(count) if count.bit_length() <= _MOST_BITS_SHOWN else f"<an int of {count.bit_length()} bits>"


def word(value: Number) -> int:
    """`value` as a modulus or a seed. Unlike a size, that may be any number of 64 bits."""
    typed = spell(value)
    if typed.isascii() and typed.isdigit() and int(typed) < _WORD_END:
        return int(typed)
    return number(value)
