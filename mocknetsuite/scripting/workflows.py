"""Moving a record through its workflows. Nothing is stored until the save that carries it commits."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from mocknetsuite import db, world
from mocknetsuite.account import revision
from mocknetsuite.errors import SuiteScriptError
from mocknetsuite.records.types import Draft
from mocknetsuite.scripting import library, session
from mocknetsuite.scripting.contexts import RecordContext
from mocknetsuite.scripting.execution import deployed, execute
from mocknetsuite.scripting.governance import Budget
from mocknetsuite.scripting.models import ScriptType, Workflow, WorkflowInstance
from mocknetsuite.scripting.suiteflow import CustomAction, State, Transition, Trigger, all_hold
from mocknetsuite.scripting.user_events import old_record
from mocknetsuite.scripting.views import RecordView

# Assumed: a workflow that crosses 50 states on one trigger is stopped as a loop.
MAX_TRANSITIONS = 50

_INSTANCE = f"FROM {db.table(WorkflowInstance)} WHERE workflow_id = %s AND record_id = %s"
_STORE = (
    f"{db.insert_sql(WorkflowInstance, ['workflow_id', 'record_id', 'state'])} "
    "ON CONFLICT (workflow_id, record_id) DO UPDATE SET state = excluded.state RETURNING id"
)


@dataclass
class Instance:
    """A record's place in one workflow."""

    workflow: Workflow
    id: int | None = None
    #: None until the record enters the workflow.
    state: State | None = None
    moved: bool = False

    def buttons(self, draft: Draft) -> list[Transition]:
        transitions = self.state.transitions if self.state else ()
        return [move for move in transitions if move.button and all_hold(move.when, draft)]

    def press(self, draft: Draft, button: str) -> None:
        transition = next((move for move in self.buttons(draft) if move.button == button), None)
        if transition is None:
            # Assumed: pressing a button that the record does not show is an error.
            raise SuiteScriptError("USER_ERROR", f"The button {button} is not available on this record.")
        with self._running():
            self._act(draft, Trigger.EXIT, "edit", Budget.of("onAction"))
            self._advance(draft, "", "edit", entering=transition.to)

    def initiate(self, draft: Draft, trigger: str, event_type: str) -> None:
        with self._running():
            self._advance(draft, trigger, event_type, entering=self.workflow.parsed.states[0].name)

    def fire(self, draft: Draft, trigger: Trigger, event_type: str) -> None:
        if self.state:
            with self._running():
                self._advance(draft, trigger, event_type)
        elif trigger == Trigger.BEFORE_SUBMIT and all_hold(self.workflow.parsed.when, draft):
            self.initiate(draft, trigger, event_type)

    def store(self, record_id: int | None) -> None:
        if self.state and self.moved:
            self.id = db.fetch(_STORE, [self.workflow.pk, record_id, self.state.name])[0][0]
            self.moved = False

    def responds_to(self, trigger: Trigger, draft: Draft) -> bool:
        if self.state is None:
            return False
        acts = any(action.trigger == trigger for action in self.state.actions)
        return acts or self._transition(draft, trigger, "") is not None

    def _advance(self, draft: Draft, trigger: str, event_type: str, entering: str = "") -> None:
        # Documented: a state runs its entry actions, then those of the current trigger, then its
        # transitions, then its exit actions. The next state is entered on the same trigger.
        for _ in range(MAX_TRANSITIONS):
            budget, transition = Budget.of("onAction"), None
            if entering:
                self.state, self.moved = self.workflow.parsed.state(entering), True
                self._act(draft, Trigger.ENTRY, event_type, budget)
                transition = self._transition(draft, Trigger.ENTRY)
            if transition is None:
                self._act(draft, trigger, event_type, budget)
                transition = self._transition(draft, trigger, "")
            if transition is None:
                return
            self._act(draft, Trigger.EXIT, event_type, budget)
            entering = transition.to
        raise SuiteScriptError("WORKFLOW_INFINITE_LOOP", f"The workflow {self.workflow.name} never rests.")

    def _transition(self, draft: Draft, *triggers: str) -> Transition | None:
        assert self.state
        automatic = (move for move in self.state.transitions if not move.button and move.trigger in triggers)
        return next((move for move in automatic if all_hold(move.when, draft)), None)

    def _act(self, draft: Draft, trigger: str, event_type: str, budget: Budget) -> None:
        assert self.state
        for action in self.state.actions:
            if action.trigger != trigger or not all_hold(action.when, draft):
                continue
            if isinstance(action, CustomAction):
                self._run_script(action.script, draft, event_type, budget)
            else:
                draft.set(action.field, world.now() if action.now else action.value)

    def _run_script(self, script_id: str, draft: Draft, event_type: str, budget: Budget) -> None:
        for deployment in deployed(ScriptType.WORKFLOW_ACTION, draft.type.id):
            if deployment.script.scriptid != script_id:
                continue
            if on_action := library.entry_points(deployment.script.source).on_action:
                context = RecordContext(event_type, RecordView(draft), old_record(draft), self.workflow.pk)
                execute(deployment, "onAction", partial(on_action, context), budget=budget, record=draft)
            return

    @contextmanager
    def _running(self) -> Iterator[None]:
        running = session.current().running_workflows
        running.add(self.workflow.pk)
        try:
            yield
        finally:
            running.discard(self.workflow.pk)


def instances(draft: Draft) -> list[Instance]:
    """The record's place in each released workflow of its type, entered or not."""
    return [_instance(workflow, draft) for workflow in _released().get(draft.type.id, ())]


def idle_instances(draft: Draft) -> list[Instance]:
    # Assumed: a workflow never re-enters itself through what its own actions save.
    running = session.current().running_workflows
    return [instance for instance in instances(draft) if instance.workflow.pk not in running]


def forget(draft: Draft) -> None:
    WorkflowInstance.objects.filter(workflow__record_type=draft.type.id, record_id=draft.id or 0).delete()


def _instance(workflow: Workflow, draft: Draft) -> Instance:
    found = db.fetch(f"SELECT id, state {_INSTANCE}", [workflow.pk, draft.id]) if draft.id else None
    return (
        Instance(workflow, found[0][0], workflow.parsed.state(found[0][1])) if found else Instance(workflow)
    )


@revision.cached
def _released() -> dict[str, list[Workflow]]:
    found: dict[str, list[Workflow]] = {}
    for workflow in Workflow.objects.filter(released=True).order_by("pk"):
        found.setdefault(workflow.record_type, []).append(workflow)
    return found
