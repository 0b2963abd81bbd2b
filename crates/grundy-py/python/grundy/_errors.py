"""The exceptions. Each carries the message that the command prints. A failed read or write is an OSError.

Each sets its `__module__`, so that a traceback shows the name by which users import it.
"""


class Error(ValueError):
    """The base of grundy's own exceptions."""

    __module__ = "grundy"


class InputError(Error):
    """A game or position is malformed, or the rules let play go on for ever."""

    __module__ = "grundy"


class LimitError(Error):
    """A stated limit was reached. Each flag that a message names is a keyword here: --max-memory is max_memory."""

    __module__ = "grundy"


class CheckError(Error):
    """A certificate's claim is false, or could not be established."""

    __module__ = "grundy"
