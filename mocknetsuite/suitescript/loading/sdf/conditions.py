"""A workflow's conditions. The visual builder and a formula both write them as SQL."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import sqlglot
from sqlglot import exp
from sqlglot.errors import SqlglotError

from mocknetsuite.errors import InputError
from mocknetsuite.records import conversion
from mocknetsuite.records.fields import Field, FieldType
from mocknetsuite.records.types import RecordType
from mocknetsuite.scripting import parameters
from mocknetsuite.scripting.parameters import Parameter
from mocknetsuite.scripting.suiteflow import CONTEXT, EVENT, Condition, Either, Operator
from mocknetsuite.suitescript.loading.sdf import deployments, nodes, values
from mocknetsuite.suitescript.loading.sdf.nodes import Node

_LONGEST_FORMULA = 4_000
_STANDARD = re.compile(r"\Astd(body|entity|item|record|event)")
#: On the right of a comparison, what is no constant: a standard field, the old record's, or a joined one.
_NO_CONSTANT = re.compile(r"\A(STD[A-Z]+(:|\Z)|@[A-Z]+@|\[[^\]]*\]:)")
#: A formula's {field}, unless it is inside a string.
_BRACED = re.compile(r"('[^']*')|\{([^}\"]*)\}")
#: Each comparison, and its opposite.
_OPERATORS: dict[type, tuple[Operator, Operator]] = {
    exp.EQ: ("is", "isnot"),
    exp.NEQ: ("isnot", "is"),
    exp.Is: ("is", "isnot"),
    exp.In: ("anyof", "noneof"),
    exp.LT: ("<", ">="),
    exp.LTE: ("<=", ">"),
    exp.GT: (">", "<="),
    exp.GTE: (">=", "<"),
}


@dataclass(frozen=True)
class Scope:
    """The fields that a workflow may use."""

    record_types: Sequence[RecordType]
    own: Mapping[str, Parameter]

    def field(self, written: str) -> Field:
        if written.upper().startswith("STDUSER"):
            raise InputError(f"It depends on the current user ({written}), which is not simulated.")
        field_id = _STANDARD.sub("", nodes.last_id(written))
        if field_id in self.own:
            return parameters.as_field(self.own[field_id])
        for record_type in self.record_types:
            if field_id not in record_type.by_id:
                raise InputError(
                    f"It uses {written or 'a blank field'}, which {record_type.id} does not have here."
                )
        return self.record_types[0].by_id[field_id]


def checked(field: Field, text: str) -> str | None:
    """A constant as a workflow keeps it. One that does not fit is refused, since it would fail every save."""
    text = values.resolved(text)
    return None if conversion.converted(field, text) is None else text


def read(node: Node, scope: Scope, prefix: str = "") -> list[Condition | Either]:
    """The conditions of an action or a transition or, with the prefix `init`, of a workflow."""
    if node.text("conditionsavedsearch") or node.text("initsavedsearchcondition"):
        raise InputError("A saved search is one of its conditions.")
    events = [word.lower() for word in node.words(f"{prefix}eventtypes")]
    contexts = deployments.contexts(node, "initcontexts" if prefix else "contexttypes")
    found: list[Condition | Either] = [
        Condition(subject, "anyof", listed)
        for subject, listed in [(EVENT, events), (CONTEXT, contexts)]
        if listed
    ]
    if formula := node.text("initcondition/formula") or node.text("conditionformula"):
        named = {
            each.text("name"): each.text("value") for each in node.all("initcondition/parameters/parameter")
        }
        found += _Formula(formula, named, scope).conditions()
    return found


@dataclass(frozen=True)
class _Formula:
    text: str
    #: The visual builder's names for fields and constants.
    named: Mapping[str, str]
    scope: Scope

    def conditions(self) -> list[Condition | Either]:
        if len(self.text) > _LONGEST_FORMULA:
            raise InputError(f"A condition is longer than the limit of {_LONGEST_FORMULA:,} characters.")
        sql = _BRACED.sub(lambda found: found[1] or f'"{found[2]}"', self.text)
        try:
            return self._all(sqlglot.parse_one(sql, read="oracle"), negated=False)
        except (SqlglotError, RecursionError):
            raise self._not_simulated() from None

    def _all(self, part: exp.Expr, *, negated: bool) -> list[Condition | Either]:
        if isinstance(part, exp.Paren | exp.Not):
            return self._all(part.this, negated=negated != isinstance(part, exp.Not))
        if isinstance(part, exp.And | exp.Or):
            sides = [self._all(side, negated=negated) for side in part.flatten()]
            together = isinstance(part, exp.And) != negated
            return [each for side in sides for each in side] if together else [Either(sides)]
        if type(part) not in _OPERATORS or part.args.get("query"):
            raise self._not_simulated()
        return self._comparison(part, _OPERATORS[type(part)][negated != bool(part.args.get("negate"))])

    def _comparison(self, part: exp.Expr, operator: Operator) -> list[Condition | Either]:
        subject = part.this
        function = subject.name.lower() if isinstance(subject, exp.Anonymous) and subject.expressions else ""
        if function == "isempty" and isinstance(part, exp.EQ) and part.expression.name in ("T", "F"):
            is_null = exp.Is(this=subject.expressions[0], expression=exp.Null())
            return self._all(is_null, negated=(operator == "is") != (part.expression.name == "T"))
        if function == "ischecked":
            subject = subject.expressions[0]
        if not isinstance(subject, exp.Column) or subject.table:
            raise self._not_simulated()
        field = self.scope.field(self.named.get(subject.name.strip(), subject.name.removesuffix(".id")))
        if field.type == FieldType.MULTISELECT and not isinstance(part, exp.Is):
            raise self._not_simulated()
        others = part.expressions or [part.expression]
        # Assumed: in a formula a select is its text and `{select.id}` its ID, but a number is an ID.
        by_text = (
            field.type in (FieldType.SELECT, FieldType.KEYWORD)
            and not (self.named or subject.name.endswith(".id"))
            and all(each.is_string and not each.name.isdecimal() for each in others)
        )
        constants = [each.name if by_text else checked(field, self._constant(each)) for each in others]
        if None in constants and not isinstance(part, exp.Is):
            raise self._not_simulated()
        found: list[Condition | Either] = [
            Condition(field.id, operator, constants if isinstance(part, exp.In) else constants[0], by_text)
        ]
        # Assumed: an empty field differs from every value in the visual builder, and from none in a formula.
        if (
            operator in ("isnot", "noneof")
            and not self.named
            and field.type != FieldType.CHECKBOX
            and constants[0]
        ):
            found.append(Condition(field.id, "isnot", None))
        return found

    def _constant(self, part: exp.Expr) -> str:
        if isinstance(part, exp.Null):
            return ""
        if part.is_string or part.is_number:
            return str(part.to_py())
        written = self.named.get(part.name.strip(), "") if isinstance(part, exp.Column) else ""
        if not written or _NO_CONSTANT.match(written):
            raise self._not_simulated()
        return written

    def _not_simulated(self) -> InputError:
        return InputError(f"Its condition {self.text[:200]} is not simulated.")
