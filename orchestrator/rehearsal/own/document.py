"""A whole rehearsal, as it is written. The docstrings are the schema's descriptions."""

from collections.abc import Callable
from decimal import Decimal
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, WithJsonSchema
from pydantic.json_schema import SkipJsonSchema

from orchestrator.rehearsal.own import actions
from orchestrator.rehearsal.own.shapes import (
    MOST_SECONDS,
    Count,
    Name,
    Seconds,
    Shape,
    number,
    one_of,
    several,
)

MOST_AT_ONCE = 200

Label = Annotated[str, Field(min_length=1, max_length=80)]
Number = Annotated[Decimal, Field(ge=0, le=10**9), WithJsonSchema({"type": "number", "minimum": 0})]
Positive: Any = number(int, 1, 10**9)
AtOnce: Any = number(int, 1, MOST_AT_ONCE)
WholeSeconds: Any = number(int, 0, MOST_SECONDS)
Paths: Any = several(str)
Setup: Any = one_of(
    create=actions.CreateFirst,
    generate=actions.GenerateFirst,
    edit=actions.EditFirst,
    configure=actions.Configure,
    **{"import": actions.Import},
)
Actions: Any = several(
    one_of(
        create=actions.Create,
        generate=actions.Generate,
        edit=actions.Edit,
        transform=actions.Transform,
        delete=actions.Delete,
        press=actions.Press,
        submit=actions.Submit,
        suitelet=actions.Suitelet,
        restlet=actions.Restlet,
        wait=actions.Wait,
    )
)


class Actor(actions.Repeated):
    """A person or a tool. An error ends what it was doing for one row, and it goes on to the next."""

    do: Actions
    """One action, or several in order."""
    at_once: AtOnce = 1
    """How many of it share the work."""
    after: Seconds = 0
    """Seconds before it starts, and runs its query."""
    role: str = "administrator"
    """A role's ID or name."""
    may_fail: bool = False
    """Whether the rehearsal may pass though all that this actor tried was refused."""


class Reply(Shape):
    error: str | None = None
    """An error to throw in place of an answer, such as SSS_REQUEST_TIME_EXCEEDED."""
    delay: Seconds | None = None
    """Seconds before the answer."""
    times: Positive | None = None
    """How many calls it answers, before the next reply that matches takes over."""


class HttpReply(Reply):
    """The answer to calls through N/http and N/https."""

    url: str
    """A * stands for any text."""
    method: str | None = None
    """By default any."""
    body_contains: str | None = None
    """Text that the request's body must have."""
    status: int | None = None
    """By default 200."""
    headers: dict[str, str] | None = None
    """The response's headers."""
    body: Any = None
    """Text is sent as it is, and anything else as JSON."""


class SftpReply(Reply):
    """A server for N/sftp."""

    host: str
    """A * stands for any text."""
    operation: str | None = None
    """By default any."""
    folder: str | None = None
    """The File Cabinet's folder that holds the server's files."""
    make_directories: bool | None = None
    """Whether an upload makes the directories that it needs."""
    files: dict[str, str] | None = None
    """The text of each file on the server, by its path."""


class ReplyFile(Shape):
    """Replies in the file that `suitelab run --replies` takes."""

    file: str
    """Its path, from this file's folder."""


Replies: Any = one_of(url=HttpReply, host=SftpReply, file=ReplyFile)


class Fault(Shape):
    """Something that goes wrong at a step. If no step matches, the rehearsal fails."""

    kind: Literal["restart", "kill", "throw", "stall"]
    """Restart the server, kill the task, throw an error in place of the call, or stall."""
    before: str | None = None
    """The call before which it happens, such as record.submitFields or reduce."""
    after: str | None = None
    """The call after which it happens, such as Record.save."""
    record: str = ""
    """Only on a record of this type."""
    script: str = ""
    """Only in this script."""
    entry_point: str = ""
    """Only in this entry point, such as map."""
    actor: str = ""
    """Only at a step of this actor."""
    detail: str = ""
    """Only on this map or reduce key or, after a save, this record: "Bill #4471", in quotes."""
    skip: Count = 0
    """How many matching steps to let pass first."""
    times: Positive = 1
    """How many times it happens."""
    seconds: WholeSeconds = 0
    """How long a stall lasts."""
    error: Label = "UNEXPECTED_ERROR"
    """The name of the error that is thrown."""


class Check(Shape):
    """Something that must be true once the account is quiet."""

    query: str | SkipJsonSchema[Callable[..., Any]]
    """SuiteQL that must return no rows. It may have the columns `id`, `related` and `problem`."""
    description: str = ""
    """What is true when it holds."""
    record: str = ""
    """The record type of the `id` column, if the query reads more than one table."""


CheckOrQuery = Annotated[
    Check,
    BeforeValidator(
        lambda given: {"query": given} if isinstance(given, str) or callable(given) else given,
        json_schema_input_type=Check | str,
    ),
]


class Part(Shape):
    """A scenario, which adds to what the rest of the file says."""

    description: str = ""
    """What happens, in a sentence."""
    numbers: dict[Name, Number] = {}
    """Defaults for $name, which --set changes. --records changes `records`."""
    records: list[Setup] = []
    """What is made before anyone acts, in order. No time passes meanwhile."""
    actors: dict[Label, Actor] = {}
    """Who does what and when, by name."""
    replies: list[Replies] = []
    """The answers to outside calls. The first that matches is used."""
    faults: list[Fault] = []
    """What goes wrong."""
    checks: dict[Label, CheckOrQuery] = {}
    """By name, SuiteQL queries that must return no rows."""
    judge_after: Seconds | None = None
    """Seconds after which to run the checks, for an account that never goes quiet."""
    max_steps: Positive | None = None
    """The steps after which it counts as a loop. By default 200,000, and 200 for each of `records`."""


class Document(Part, title="suitelab rehearsal"):
    """A rehearsal of a team's own scripts, for `suitelab rehearse` and `suitelab explore`."""

    version: Literal[1]
    """The version of this format."""
    start: Literal["sandbox", "empty"] = "sandbox"
    """A copy of the sandbox, or a new account on a fixed date, which answers the same on any machine."""
    project: Paths = []
    """A folder, a zip or a script to load, or a list of those, from this file's folder."""
    scenarios: dict[Label, Part] = {}
    """Alternatives for --scenario, by name. The first is the default."""
