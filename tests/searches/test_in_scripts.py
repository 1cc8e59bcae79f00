import pytest

from mocknetsuite.cabinet import files
from mocknetsuite.n import search, task
from mocknetsuite.scripting import inputs
from mocknetsuite.scripting.models import Task
from tests.suitescript.support import js
from tests.support import bill, map_reduce, refused, vendor

pytestmark = pytest.mark.usefixtures("account")

OUT = "/SuiteScripts/out.csv"


def vendors(**options):
    return search.create("vendor", [], ["companyname"], **{"title": "Vendors", "id": "_v", **options}).save()


def test_a_script_changes_its_own_copy_until_it_saves_it():
    vendor("Ash"), vendor("Birch")
    found = js(
        """const made = search.create({type: "vendor", title: "Vendors", id: "customsearch_v", isPublic: true,
            filters: [["datecreated", "onorafter", new Date(2001, 0, 1)]], columns: ["companyname"]});
        const id = made.save(), count = (each) => each.runPaged().count;
        const copy = search.load({id: "CUSTOMSEARCH_V"});
        copy.filters.push(search.createFilter({name: "companyname", operator: "is", values: "Ash"}));
        const before = [count(copy), count(search.load({id}))];
        return [...before, copy.save() === id, count(search.load(String(id))), made.searchId === id,
            copy.title, copy.isPublic, copy.columns[0].label];""",
        "search",
    )
    assert found == [1, 2, True, 1, True, "Vendors", True, "Company Name"]


def test_a_save_needs_a_free_title_and_a_free_id():
    vendors()
    for error, options in {
        "SSS_MISSING_REQD_ARGUMENT": {"title": None},
        "SSS_DUPLICATE_SEARCH_SCRIPT_ID": {"title": "Other"},
        "NAME_ALREADY_IN_USE": {"id": None},
        "USER_ERROR": {"title": "Other", "id": "no spaces"},
    }.items():
        with refused(error):
            vendors(**options)
    with refused("USER_ERROR", "not plain"):
        search.create("vendor", [["email", "is", "\0"]], title="Other").save()
    number = vendors(title="Other", id=None)
    assert search.load(number).id == f"customsearch{number}"


def test_a_missing_search_says_which_and_how_to_supply_it():
    vendors()
    stale = search.load("customsearch_v")
    search.delete("customsearch_v")
    with refused("INVALID_SEARCH", "customsearch_v. Load its SDF object"):
        search.load("customsearch_v")
    with refused("INVALID_SEARCH", "Give one the internal ID 42"):
        search.delete(42)
    with refused("INVALID_SEARCH"):
        stale.save()


def test_a_reference_to_one_is_map_reduce_input():
    ash = vendor("Ash")
    [(key, value)] = inputs.pairs({"type": "search", "id": vendors()})
    assert key == str(ash)
    assert '"values":{"companyname":"Ash"}' in value


def test_a_search_task_writes_the_results_and_submits_its_dependents():
    bill("12.50", memo='a, "b"', entity=vendor("Ash"))
    columns = [
        "entity",
        "amount",
        "mainline",
        {"name": "taxline", "label": "Tax"},
        {"name": "memo", "label": "Why"},
    ]
    search.create("vendorbill", [["mainline", "is", "T"]], columns, title="Bills", id="_b").save()
    dependent = map_reduce(get_input_data=lambda context: [], map=lambda context: None)
    status = js(
        f"""const job = task.create({{taskType: task.TaskType.SEARCH, filePath: "{OUT}"}});
        job.savedSearchId = "customsearch_b";
        job.addInboundDependency(task.create({{taskType: "MAP_REDUCE", scriptId: "customscript_job"}}));
        return task.checkStatus(job.submit());""",
        "task",
    )
    assert (status["status"], status["fileId"]) == ("COMPLETE", files.find(OUT).pk)
    heading, row = files.read(OUT).decode().splitlines()
    assert (heading, row) == ("Name,Amount,*,Tax,Why", 'Ash,12.50,*,No,"a, ""b"""')
    assert Task.objects.get().deployment == dependent


def test_a_search_task_needs_one_file_and_is_submitted_once():
    vendor("Ash")
    number, file_id = vendors(), files.write(OUT, b"old")
    for error, where in [
        ("SSS_MISSING_REQD_ARGUMENT", {}),
        ("PROPERTY_VALUE_CONFLICT", {"file_id": file_id, "file_path": OUT}),
        ("MUST_IDENTIFY_A_FILE", {"file_path": "SuiteScripts"}),
        ("THAT_RECORD_DOES_NOT_EXIST", {"file_path": "Nowhere/out.csv"}),
        ("THAT_RECORD_DOES_NOT_EXIST", {"file_id": 999}),
    ]:
        with refused(error):
            task.create("SEARCH", saved_search_id=number, **where).submit()
    (job := task.create("SEARCH", saved_search_id=number, file_id=file_id)).submit()
    assert files.read(OUT) == b"Company Name\nAsh\n"
    with refused("CANNOT_RESUBMIT_SUBMITTED_ASYNC_SEARCH_TASK"):
        job.submit()
