"""Small projects on the disk."""

import io
import json
import zipfile

from mocknetsuite.suitescript import loading

_ENTRY_POINTS = {
    "ScheduledScript": "execute",
    "MapReduceScript": "getInputData: () => [], map",
    "UserEventScript": "beforeSubmit",
    "WorkflowActionScript": "onAction",
    "ClientScript": "pageInit",
    "Suitelet": "onRequest",
    "Restlet": "get",
}


def script(body="", kind="ScheduledScript", **imports):
    """A script whose entry point has this body, on line 3. Each import is a variable and its module."""
    return (
        f"/** @NApiVersion 2.1\n @NScriptType {kind} */\n"
        f"define({json.dumps(list(imports.values()))}, ({', '.join(imports)}) => "
        f"({{{_ENTRY_POINTS[kind]}: (context) => {{ {body} }}}}));\n"
    )


def xml(tag, scriptid="", *inside, **elements):
    children = "".join([*(f"<{name}>{text}</{name}>" for name, text in elements.items()), *inside])
    attribute = f' scriptid="{scriptid}"' if scriptid else ""
    return f"<{tag}{attribute}>{children}</{tag}>"


def script_object(tag, name, *deployments, parameters=(), **elements):
    return xml(
        tag,
        f"customscript_{name}",
        scriptcustomfields="".join(parameters),
        scriptdeployments="".join(deployments),
        **{"name": name, "scriptfile": f"[/SuiteScripts/{name}.js]", **elements},
    )


def deployment(name="1", **elements):
    return xml("scriptdeployment", f"customdeploy_{name}", **elements)


def sdf(*objects, **scripts):
    """An SDF project's files."""
    return {
        "src/manifest.xml": "<manifest/>",
        **{f"src/Objects/{number}.xml": each for number, each in enumerate(objects)},
        **{f"src/FileCabinet/SuiteScripts/{name}.js": source for name, source in scripts.items()},
    }


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    buffer.seek(0)
    buffer.name = "project.zip"
    return buffer


def load(folder, files, path="", **options):
    return loading.install(loading.read(write(folder, files) / path), **options)


def reasons(remarks):
    return "\n".join(f"{each.file}: {each.reason}" for each in remarks)
