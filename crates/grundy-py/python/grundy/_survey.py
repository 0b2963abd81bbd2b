"""Surveys of many games, on local cores or on a Dask cluster."""

import json
import os
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from grundy import _native
from grundy._errors import Error
from grundy._settings import Number, Path, Settings

if TYPE_CHECKING:
    from distributed import Client


def survey(
    codes: Path | Iterable[Path],
    *more: Path,
    limit: Number | None = None,
    client: "Client | None" = None,
    threads: int | None = None,
    store: Path | None = None,
    max_memory: Number | None = None,
) -> list[dict[str, Any]]:
    """A row for each game, in order, with the columns of `grundy survey`. In a code, `#` is any octal digit.

    With a Dask `client`, each game is a task on one thread, unless `threads` says otherwise. Without one, the games
    share the local cores. The rows are the same either way. A game that fails has the status "error", and its `error`.
    """
    first = [codes] if isinstance(codes, str | os.PathLike) else list(codes)
    specs = _native.expand([os.fspath(code) for code in [*first, *more]])
    settings = Settings.of(store, threads=threads, limit=limit, max_memory=max_memory)
    rows = _native.rows(specs, settings) if client is None else _on_cluster(client, specs, settings)
    return [json.loads(row) for row in rows]


def _on_cluster(client: "Client", specs: list[str], settings: Settings) -> list[str]:
    """The row of each of `specs`, as JSON. A game that is asked for twice is surveyed once."""
    settings = replace(settings, threads=settings.threads or 1)
    rows: dict[str, str] = {}
    rule_texts: dict[str, str | None] = {}
    for spec in dict.fromkeys(specs):
        # Workers may not see this machine's files, so rule files are read here.
        try:
            rule_texts[spec] = _native.Rules(spec).text
        except (Error, OSError):
            # The game cannot be stated, so its row is only the error, and needs no worker.
            rows[spec] = _survey_game(spec, None, settings)
    rows.update(_run_tasks(client, rule_texts, settings))
    return [rows[spec] for spec in specs]


def _run_tasks(client: "Client", rule_texts: dict[str, str | None], settings: Settings) -> dict[str, str]:
    """The row of each spec in `rule_texts`, from a task each. No task is left running, whatever happens."""
    if not rule_texts:
        return {}
    specs = list(rule_texts)
    tasks = client.map(_survey_game, specs, list(rule_texts.values()), settings=settings, pure=False)
    try:
        return dict(zip(specs, client.gather(tasks), strict=True))
    finally:
        client.cancel(tasks)


def _survey_game(spec: str, rule_text: str | None, settings: Settings) -> str:
    """One task. It is a Python function so that Dask can pickle it by its name."""
    return _native.row(spec, rule_text, settings)
