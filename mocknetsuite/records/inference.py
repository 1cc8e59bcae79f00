"""Fields, sublists and record types that nothing declares, which are created when a script first uses them.

Another worker may be making the very same change, so each is decided again once it is this one's turn.
"""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from decimal import Decimal
from typing import Any

from django.core.exceptions import ValidationError

from mocknetsuite.account import revision
from mocknetsuite.errors import InputError, NotSimulated, SuiteScriptError
from mocknetsuite.records import conversion, definitions, schema, undeclared
from mocknetsuite.records.fields import CUSTOM_PREFIXES, DATE_TYPES, Field, FieldType
from mocknetsuite.records.models import CustomField, CustomRecordType
from mocknetsuite.records.standard import others
from mocknetsuite.records.types import FieldSet, RecordType, Sublist

#: Of fields, and of record types. Each new one makes every process read all of them again.
MOST_INFERRED = 2_000

_STANDARD_ID = re.compile(r"(?!cust(?!om)|custom(record|list|sublist))[a-z][a-z0-9_]{0,39}")
_TEXTS = (FieldType.TEXT, FieldType.TEXTAREA, FieldType.CLOBTEXT)
_MAY_BE_SELECTS = (FieldType.UNTYPED, FieldType.FLOAT, FieldType.TEXT)


def record_type(type_id: str) -> RecordType:
    if found := schema.record_types().get(type_id := str(type_id).lower()):
        return found
    if may_be_type(type_id):
        with revision.changing():
            if type_id not in schema.record_types():
                _check_room(CustomRecordType)
                CustomRecordType(scriptid=type_id, name=_label(type_id), inferred=True).save()
    return schema.record_type(type_id)


def may_be_type(type_id: str) -> bool:
    if type_id in schema.netsuite_types:
        return schema.netsuite_types[type_id] and type_id not in others.NOT_INFERRED
    return _is_id(CustomRecordType, type_id)


def takers(types: Sequence[RecordType], field_id: str) -> list[str]:
    """Those of the types that lack a field which no declaration stops them from having."""
    if not field_id.startswith(CUSTOM_PREFIXES):
        plain = [each for each in types if undeclared.is_plain(each, field_id) and not each.has(field_id)]
        return [each.id for each in plain if _may_be_standard(each, each, field_id)]
    lacking = [
        each.id for each in types if field_id.startswith(each.custom_prefixes) and not each.has(field_id)
    ]
    if not lacking or not _is_id(CustomField, field_id):
        return []
    if known := schema.custom_fields().get(field_id):
        return lacking if known.inferred else []
    return [] if any(each.has(field_id) for each in schema.record_types().values()) else lacking


def field(types: Sequence[RecordType], field_id: str) -> None:
    """Give the types a field, if they may have it. A new one has no type until it is given a value."""
    if not takers(types, field_id):
        return
    with revision.changing():
        if added := takers([schema.record_type(each.id) for each in types], field_id):
            _spread(field_id, added)


def standard_field(owner: RecordType, fields: FieldSet, field_id: str) -> None:
    """Give a type, or one of its sublists, a standard field, unless NetSuite would work it out."""
    if field_id not in fields.by_id and _may_be_standard(owner, fields, field_id):
        with revision.changing():
            _spread(field_id, [f"{owner.id}.{fields.id}" if isinstance(fields, Sublist) else owner.id])


def sublist(owner: RecordType, sublist_id: str) -> None:
    """A sublist exists once a field applies to it, and every line has an ID."""
    known = any(each.id == sublist_id for each in owner.sublists) or sublist_id in owner.by_id
    if not known and _STANDARD_ID.fullmatch(sublist_id) and not undeclared.is_filled(owner, sublist_id):
        with revision.changing():
            _spread("line", [f"{owner.id}.{sublist_id}"], type=FieldType.INTEGER, guessed=False)


def make_room(seen: Field, value: Any, *, as_text: bool = False) -> None:
    """Give a field whose type is a guess one that holds the value, and all that it holds already.

    With `as_text`, a string may stand for a checkbox or a date.
    """
    # The caller's own copy decides. Two caches that were filled while another worker widened it may differ.
    if not (kinds := _fitting(seen, value, as_text)) or kinds[0] == seen.type:
        return
    with revision.changing():
        found = CustomField.objects.get(scriptid=seen.id)
        _retype(found, _fitting(found.as_field(), value, as_text))


def take_for_select(field_id: str) -> None:
    """For a script that has shown a field to be one, if all that it holds are IDs."""
    if not (known := schema.custom_fields().get(field_id)) or not known.guessed:
        return
    if known.type in _MAY_BE_SELECTS and definitions.could_become(known, FieldType.SELECT):
        with revision.changing():
            if (found := CustomField.objects.get(scriptid=field_id)).type in _MAY_BE_SELECTS:
                _retype(found, [FieldType.SELECT])


def _retype(found: CustomField, kinds: Sequence[FieldType]) -> None:
    """To the first of the types that its stored values fit, unless someone has since said what it is."""
    for kind in kinds if found.guessed else ():
        found.type = kind
        with suppress(InputError):
            definitions.declare(found)
            return


def _fitting(known: Field, value: Any, as_text: bool) -> list[FieldType]:
    if isinstance(value, float) and not math.isfinite(value):
        return []  # a script's slip in arithmetic, and no sign that the field is text
    # Only ever a wider type, so that what other scripts have set and not yet saved still fits.
    now = FieldType(known.type)
    if now == FieldType.UNTYPED:
        kinds: Sequence[FieldType] = _own_types(value, as_text)
    elif isinstance(value, list):
        kinds = [FieldType.MULTISELECT]
    else:
        kinds = {FieldType.DATE: [FieldType.DATETIMETZ], FieldType.SELECT: [FieldType.FLOAT]}.get(now, [])
    texts = _TEXTS[_TEXTS.index(now) :] if now in _TEXTS else _TEXTS
    return [kind for kind in (now, *kinds, *texts) if _holds(Field(known.id, "", kind), value)]


def _own_types(value: Any, as_text: bool) -> Sequence[FieldType]:
    # Assumed: any number makes a decimal field, since a whole one says nothing of the next.
    if isinstance(value, bool) or (as_text and value in ("T", "F")):
        return [FieldType.CHECKBOX]
    if isinstance(value, date) or (as_text and isinstance(value, str) and "/" in value):
        return DATE_TYPES
    if isinstance(value, int | float | Decimal):
        return [FieldType.FLOAT]
    return [FieldType.MULTISELECT] if isinstance(value, list) else []


def _holds(candidate: Field, value: Any) -> bool:
    try:
        conversion.converted(candidate, value)
        return not conversion.loses_detail(candidate, value)
    except SuiteScriptError:
        return False


def _spread(field_id: str, places: Sequence[str], **details: Any) -> None:
    if not (found := CustomField.objects.filter(scriptid=field_id).first()):
        _check_room(CustomField)
        details = {"type": FieldType.UNTYPED, "inferred": True, "guessed": True, **details}
        found = CustomField(scriptid=field_id, label=_label(field_id), applies_to=[], **details)
    found.applies_to = list(dict.fromkeys([*found.applies_to, *places]))
    found.save()


def _may_be_standard(owner: RecordType, fields: FieldSet, field_id: str) -> bool:
    if not _STANDARD_ID.fullmatch(field_id) or undeclared.is_computed(owner, fields, field_id):
        return False
    # The body's values and its sublists share one JSON object.
    if fields is owner and any(each.id == field_id for each in owner.sublists):
        return False
    found = schema.sibling(schema.record_types().values(), owner, field_id)
    return not (found and found.computed)


def _is_id(model: Any, scriptid: str) -> bool:
    try:
        model._meta.get_field("scriptid").clean(scriptid, None)
    except ValidationError:
        return False
    return True


def _check_room(model: Any) -> None:
    if model.objects.filter(inferred=True).count() >= MOST_INFERRED:
        raise NotSimulated(f"more than {MOST_INFERRED:,} inferred {model._meta.verbose_name_plural}")


def _label(scriptid: str) -> str:
    return " ".join(re.findall("[a-z0-9]+", scriptid)[1:]).title() or scriptid.title()
