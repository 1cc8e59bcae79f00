"""An import from start to end: read the whole file, and then write all of it or none."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path
from random import Random

from mocknetsuite import db, world
from mocknetsuite.account import revision
from mocknetsuite.errors import InputError, SuiteScriptError
from mocknetsuite.importing.exports.options import Options, quoted
from mocknetsuite.importing.exports.report import Report
from mocknetsuite.importing.exports.staging import Stage
from mocknetsuite.importing.exports.survey import Survey
from mocknetsuite.importing.exports.writing import Writer
from mocknetsuite.records import inference, rows, schema
from mocknetsuite.records.types import RecordType
from mocknetsuite.scripting import session

#: Hears what is being done, how much of it is done, and how much there is if that is known.
Progress = Callable[[str, int, int | None], None]


def run(type_id: str, path: Path, options: Options, report: Report, progress: Progress) -> None:
    """Import as whoever is acting. A bad file raises InputError, and changes nothing."""
    acting = session.current()
    # Documented: scripts see an import's saves in the context CSVIMPORT.
    importer = session.Session(acting.actor, replace(acting.identity, context="CSVIMPORT"))
    report.type, report.dry_run = type_id.lower(), options.dry_run or options.preview is not None
    with revision.pinned(), session.acting(importer), closing(Stage()) as stage:
        survey = Survey(_types(report.type), options, stage, report)
        survey.read(path, lambda done: progress("Reading", done, None))
        report.records, highest_id = stage.totals()

        def write(doing: str, into: Report, *, fire_scripts: bool = False) -> None:
            with closing(Writer(survey, stage, options, into, fire_scripts)) as writer:
                writer.write_all(lambda done: progress(doing, done, report.records))

        prepare = partial(_prepare, survey, highest_id)
        is_trial = report.dry_run or options.run_scripts
        with _all_or_nothing(keep=not is_trial):
            prepare()
            into = Report(records=report.records) if is_trial and not report.dry_run else report
            write("Checking" if is_trial else "Importing", into)
        if is_trial and not report.dry_run:
            # A script's steps cannot be taken inside a transaction, so from here each record stands alone.
            with revision.changing():
                prepare()
            write("Importing", report, fire_scripts=True)
    if not report.dry_run:
        db.analyze()


def _types(type_id: str) -> list[RecordType]:
    """One type, or all of a group, for a file that says which each row is."""
    known = schema.record_types()
    found = (
        [known[type_id]] if type_id in known else [each for each in known.values() if each.group == type_id]
    )
    if not found:
        try:
            with _all_or_nothing(keep=False):
                found = [inference.record_type(type_id)]
        except SuiteScriptError:
            groups = {each.group for each in known.values()}
            raise InputError.unknown("record type", type_id, sorted({*known, *groups})) from None
    if found[0].model._meta.app_label == "cabinet":
        raise InputError(f"{quoted(type_id)} belongs to the File Cabinet, which CSV files do not fill.")
    return found


def _prepare(survey: Survey, highest_id: int | None) -> None:
    for type_id, layout in survey.layouts.items():
        inference.record_type(type_id)
        for field_id in layout.inferred:
            inference.field([schema.record_type(type_id)], field_id)
        rows.reserve_numbers(layout.type.group, highest_id or 0)


@contextmanager
def _all_or_nothing(*, keep: bool) -> Iterator[None]:
    """One transaction, at one moment. Other saves wait for it, so that none can collide with it."""
    try:
        with revision.changing(), rows.counting_in_memory(), world.entered(_Stopped()):
            yield
            if not keep:
                raise _Undo
    except _Undo:
        pass
    finally:
        revision.refresh()


class _Undo(Exception):
    pass


class _Stopped:
    """The world with its clock read once, which would otherwise take as long as each save."""

    def __init__(self) -> None:
        self._world, self._now = world.current(), world.now()

    def now(self) -> datetime:
        return self._now

    def sleep(self, seconds: float) -> None:
        self._world.sleep(seconds)

    def wake(self) -> None:
        self._world.wake()

    def random(self, stream: str) -> Random:
        return self._world.random(stream)
