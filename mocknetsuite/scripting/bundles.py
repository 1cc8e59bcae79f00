"""A bundle: custom fields, records, roles, scripts and workflows that are installed together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from mocknetsuite import db
from mocknetsuite.account import revision
from mocknetsuite.account.models import Role
from mocknetsuite.records.models import CustomField, CustomRecordType
from mocknetsuite.scripting.models import Deployment, Script, ScriptType, Workflow
from mocknetsuite.scripting.parameters import Parameter

#: Values for a deployment's fields. Those left out have the model's defaults.
Settings = Mapping[str, Any]

#: The fields of a deployment that a bundle decides and a person may then change.
SETTINGS = [
    each.name
    for each in Deployment._meta.concrete_fields
    if each.name not in ("id", "script", "scriptid", "next_due")
]


@dataclass(frozen=True)
class BundledScript:
    scriptid: str
    name: str
    type: ScriptType
    source: str
    deployments: Mapping[str, Settings]
    parameters: Sequence[Parameter] = ()


@dataclass(frozen=True)
class Bundle:
    #: Unsaved instances.
    objects: Sequence[CustomRecordType | CustomField | Role | Workflow] = ()
    scripts: Sequence[BundledScript] = ()

    def settings(self) -> dict[tuple[str, str], dict[str, Any]]:
        """Every setting of every deployment, by script and deployment ID."""
        return {
            (script.scriptid, deployment_id): settings_of(Deployment(**{"title": script.name, **settings}))
            for script in self.scripts
            for deployment_id, settings in script.deployments.items()
        }


def settings_of(deployment: Deployment) -> dict[str, Any]:
    return {name: getattr(deployment, name) for name in SETTINGS}


def install(bundle: Bundle, replacing: Bundle | None = None) -> None:
    """Install or update a bundle. No record is touched.

    Deployments get the bundle's settings. When it is `replacing` another, only the settings in which the
    two differ are changed, so that people's edits stay, and deployments that it lacks are undeployed.
    """
    with revision.pinned(), db.transaction():
        for item in bundle.objects:
            existing = type(item).objects.filter(scriptid=item.scriptid)
            item.pk = existing.values_list("pk", flat=True).first() or item.pk
            item.save()
        for script in bundle.scripts:
            details = {"name": script.name, "type": script.type, "source": script.source}
            Script.objects.update_or_create(
                scriptid=script.scriptid, defaults={**details, "parameters": list(script.parameters)}
            )
        wanted, before = bundle.settings(), replacing.settings() if replacing else None
        for key, settings in wanted.items():
            old = {} if before is None else before.get(key, {**settings, "is_deployed": False})
            _deploy(
                *key, settings, [name for name in SETTINGS if name not in old or old[name] != settings[name]]
            )
        for key in sorted((before or {}).keys() - wanted.keys()):
            configure(*key, {"is_deployed": False})


def configure(script_id: str, deployment_id: str, settings: Settings) -> bool:
    """Change a deployment's settings, if it exists."""
    deployment = Deployment.objects.filter(script__scriptid=script_id, scriptid=deployment_id).first()
    if deployment:
        vars(deployment).update(settings)
        deployment.save()
    return deployment is not None


def _deploy(script_id: str, deployment_id: str, settings: Settings, changed: list[str]) -> None:
    if not configure(script_id, deployment_id, {name: settings[name] for name in changed}):
        Deployment.objects.create(
            script=Script.objects.get(scriptid=script_id), scriptid=deployment_id, **settings
        )
