"""A fast, exact solver for impartial games.

>>> import grundy
>>> grundy.Game("treblecross").solve(".....")
Answer(outcome='win', value=2, winning_moves=[StripMove(part=1, cell=3, writes='X')], more_moves=False)
>>> grundy.Game("kayles").pattern().period
12
"""

from grundy._check import check
from grundy._counts import Counts
from grundy._errors import CheckError, Error, InputError, LimitError
from grundy._function import FunctionGame, game
from grundy._game import Game
from grundy._law import Law
from grundy._misere import Genus, Quotient
from grundy._native import WIN, Sum, __version__
from grundy._results import (
    Answer,
    FunctionMove,
    GraphMove,
    GridMove,
    HeapMove,
    NumberMove,
    Pattern,
    Plot,
    StripMove,
    Summary,
)
from grundy._survey import survey

__all__ = [
    "WIN",
    "Answer",
    "CheckError",
    "Counts",
    "Error",
    "FunctionGame",
    "FunctionMove",
    "Game",
    "Genus",
    "GraphMove",
    "GridMove",
    "HeapMove",
    "InputError",
    "Law",
    "LimitError",
    "NumberMove",
    "Pattern",
    "Plot",
    "Quotient",
    "StripMove",
    "Sum",
    "Summary",
    "__version__",
    "check",
    "game",
    "survey",
]
