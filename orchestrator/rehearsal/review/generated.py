"""Telling what a run generates, such as an ID, a time or a random word, from what it means."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import count

from orchestrator.rehearsal.review.books import Change, Spot

Values = frozenset[tuple[Spot, str]]
#: A record type, a sublist and a field.
Column = tuple[str, str, str]
#: For each layout of a column's texts, the words that stand at each place in it.
Words = dict[str, set[tuple[int, str]]]

# A date, a time or an ID is one word.
_WORD = re.compile(r"\w+(?:[-:./]\w+)*")
_DIGIT = re.compile(r"\d")
#: What a script writes in place of an ID that it did not get.
_NOTHING = ("0", "null", "undefined", "NaN", "false")


class Generated:
    """A word that differs between two clean runs is generated. The rest of its text still counts."""

    def __init__(self, clean: list[Change], control: list[Change]) -> None:
        ours, theirs = _words(clean), _words(control)
        self._places: dict[tuple[Column, str], set[int]] = {}
        #: Words that only share their place with generated ones, as "none" may.
        self._plain: dict[Column, set[str]] = defaultdict(lambda: set(_NOTHING))
        #: Where even the layout differs, as it does in encoded text.
        self._shapeless = {each for each in ours if ours[each].keys() != theirs[each].keys()}
        for column, layouts in ours.items():
            for layout, words in layouts.items():
                others = theirs[column][layout]
                if places := {place for place, _ in words - others}:
                    self._places[column, layout] = places
                    self._plain[column] |= {word for _, word in words & others if not _DIGIT.search(word)}
        columns = self._shapeless | {column for column, _ in self._places}
        self.fields = sorted(
            {
                f"{spot.label} ({change.label})"
                for change in clean
                for spot in change.after or ()
                if _column(change, spot) in columns
            }
        )

    def masked(self, change: Change, values: Mapping[Spot, str] | None) -> Values:
        before = change.before or {}
        return frozenset(
            (spot, text if text == before.get(spot) else self._masked(_column(change, spot), text))
            for spot, text in (values or {}).items()
        )

    def _masked(self, column: Column, text: str) -> str:
        if column in self._shapeless:
            return "#"
        if not (places := self._places.get((column, _layout(text)))):
            return text
        place, plain = count(), self._plain[column]
        return _WORD.sub(
            lambda word: "#" if next(place) in places and word[0] not in plain else word[0], text
        )


def _column(change: Change, spot: Spot) -> Column:
    return change.key[0], spot.sublist, spot.id


def _layout(text: str) -> str:
    return _WORD.sub("#", text)


def _words(changes: Iterable[Change]) -> dict[Column, Words]:
    found: dict[Column, Words] = defaultdict(lambda: defaultdict(set))
    for change in changes:
        for spot, text in (change.after or {}).items():
            found[_column(change, spot)][_layout(text)].update(enumerate(_WORD.findall(text)))
    return found
