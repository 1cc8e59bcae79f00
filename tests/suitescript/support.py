"""Running JavaScript in tests."""

import json

from mocknetsuite.cabinet import files
from mocknetsuite.scripting import library
from mocknetsuite.scripting.execution import execute
from mocknetsuite.scripting.models import Deployment, Script, ScriptType


def put(path, source):
    files.write(path, source.encode())


def module(exports, modules=""):
    """Imports each of the space-separated N/ modules under its last name. `exports` begins on line 1."""
    names = modules.split()
    imports, variables = [f"N/{name}" for name in names], [name.rpartition("/")[2] for name in names]
    return f"define({json.dumps(imports)}, ({', '.join(variables)}) => {exports});"


def deploy_js(kind, source, name="test", **settings):
    """Install /SuiteScripts/<name>.js as customscript_<name>, and return its deployment."""
    put(path := f"/SuiteScripts/{name}.js", source)
    details = {"name": name, "type": kind, "source": path}
    script, _ = Script.objects.update_or_create(scriptid=f"customscript_{name}", defaults=details)
    return script.deployments.update_or_create(
        scriptid="customdeploy_1", defaults={"title": name, **settings}
    )[0]


def called(source):
    """What the getInputData of this Map/Reduce returns, when it is called here and now."""
    deployment = Deployment.objects.get(pk=deploy_js(ScriptType.MAP_REDUCE, source).pk)
    return execute(
        deployment,
        "getInputData",
        lambda: library.entry_points(deployment.script.source).get_input_data(None),
    )


def js(body, modules=""):
    """Run the body of a function, and give back what it returns, through JSON. It may raise."""
    return called(module(f"({{getInputData: async () => [await (async () => {{{body}\n}})()]}})", modules))[0]
