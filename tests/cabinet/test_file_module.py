import base64

import pytest

from mocknetsuite.account.models import Event, Role
from mocknetsuite.account.roles import Identity
from mocknetsuite.cabinet import files
from mocknetsuite.n import file
from mocknetsuite.scripting.models import ScriptType
from mocknetsuite.scripting.session import Session, acting
from tests.suitescript.support import deploy_js, js, module
from tests.support import refused, run

pytestmark = pytest.mark.usefixtures("account")

SUITESCRIPTS, IMAGES = -15, -4
NAME_TAKEN = "A_FILE_OR_FOLDER_WITH_THE_SAME_NAME_ALREADY_EXISTS_IN_THE_SELECTED_FOLDER"


def saved(name="a.csv", contents="", **options):
    return file.create(name, "CSV", contents, **{"folder": SUITESCRIPTS} | options).save()


def pieces(source):
    found = []
    source.iterator().each(lambda piece: found.append(piece["value"]) or True)
    return found


def test_a_saved_file_loads_by_id_and_by_path():
    file_id = saved(contents="é", description="Notes", is_online=True)

    for key in (file_id, str(file_id), "SuiteScripts/a.csv", "/SuiteScripts/a.csv"):
        loaded = file.load(key)
        assert (loaded.id, loaded.path, loaded.get_contents()) == (str(file_id), "SuiteScripts/a.csv", "é")
    assert (loaded.size, loaded.description, loaded.is_online) == (2, "Notes", True)


def test_a_script_loads_a_file_beside_its_own_and_pays_for_each_call():
    files.write("/SuiteScripts/data/a.txt", b"beside")

    js(
        """
        const contents = file.load('./data/../data/a.txt').getContents();
        const id = file.create({name: 'a.csv', fileType: 'CSV', contents, folder: -15}).save();
        file.delete({id: file.copy({id, folder: -4}).id});
        """,
        "file",
    )

    assert files.read("/SuiteScripts/a.csv") == b"beside"
    assert files.read("/Images/a.csv") is None
    assert [event.units for event in Event.objects.filter(record_type="file").order_by("pk")] == [
        10,
        20,
        20,
        20,
    ]


def test_a_file_that_is_not_text_is_base64():
    content = bytes(range(256))

    file.create("a.pdf", "PDF", base64.encodebytes(content).decode(), folder=IMAGES).save()

    assert files.read("/Images/a.pdf") == content
    assert file.load("Images/a.pdf").get_contents() == base64.b64encode(content).decode()


def test_text_is_saved_in_the_encoding_that_the_file_has_by_then():
    made = file.create("a.txt", "PLAINTEXT", "é", folder=IMAGES).append_line("ü")
    made.encoding = "windows-1252"

    assert file.load(made.save()).get_contents() == "éü\n"
    assert files.read("/Images/a.txt") == b"\xe9\xfc\n"


def test_a_new_file_replaces_its_namesake_and_a_loaded_one_moves():
    first = saved(contents="old")
    assert saved(contents="new") == first

    loaded = file.load(first)
    loaded.name, loaded.folder = "b.csv", str(IMAGES)

    assert loaded.save() == first
    assert (files.read("/SuiteScripts/a.csv"), files.read("/Images/b.csv")) == (None, b"new")


def test_a_file_cannot_be_moved_onto_another():
    saved("b.csv", "kept")
    loaded = file.load(saved())
    loaded.name = "b.csv"

    with refused(NAME_TAKEN):
        loaded.save()
    assert files.read("/SuiteScripts/b.csv") == b"kept"


def test_a_copy_resolves_a_conflict_as_it_is_told():
    original, other = saved(contents="new", description="new"), saved(folder=IMAGES, description="old")

    with refused(NAME_TAKEN):
        file.copy(original, IMAGES)
    assert [file.copy(original, IMAGES, "RENAME_TO_UNIQUE").name for _ in "12"] == ["a (1).csv", "a (2).csv"]
    copied = file.copy(original, IMAGES, "OVERWRITE")
    assert (copied.id, copied.description, copied.get_contents()) == (str(other), "old", "new")
    assert file.copy(original, IMAGES, "OVERWRITE_CONTENT_AND_ATTRIBUTES").description == "new"


def test_lines_are_read_on_from_where_the_reading_stopped_until_a_reset():
    loaded = file.load(saved(contents="head\r\na\u2028b\n\nc\n"))

    assert loaded.lines.iterator().next() == {"done": False, "value": "head"}
    assert pieces(loaded.lines) == ["a\u2028b", "", "c"]
    with refused("YOU_CANNOT_WRITE_TO_A_FILE_AFTER_YOU_BEGAN_READING_FROM_IT"):
        loaded.append_line("d")
    loaded.reset_stream()
    loaded.append_line("d")
    with refused("YOU_CANNOT_READ_FROM_A_FILE_AFTER_YOU_BEGAN_WRITING_TO_IT"):
        loaded.lines.iterator()
    loaded.save()
    assert pieces(loaded.lines)[-2:] == ["c", "d"]


def test_a_file_is_read_by_segments_and_by_characters():
    loaded = file.load(saved(contents="ab||c\n||d"))
    reader = loaded.get_reader()

    assert pieces(loaded.get_segments("||")) == ["ab||", "c\n||", "d"]
    read = [reader.read_chars(1), reader.read_until("||"), reader.read_until("?"), reader.read_chars(1)]
    assert read == ["a", "b||", "c\n||d", None]


def test_past_ten_megabytes_a_file_can_only_be_streamed():
    half = "x" * (5 * 1024 * 1024)
    made = file.create("a.csv", "CSV", folder=IMAGES).append_line(half).append_line(half)
    loaded = file.load(made.save())

    assert pieces(loaded.lines) == [half, half]
    with refused("SSS_FILE_CONTENT_SIZE_EXCEEDED"):
        loaded.get_contents()
    with refused("SSS_FILE_CONTENT_SIZE_EXCEEDED"):
        file.create("a.csv", "CSV", f"{half}{half}x")


@pytest.mark.parametrize(
    ("call", "name"),
    [
        (lambda: file.load(99), "INSUFFICIENT_PERMISSION"),
        (lambda: file.load("SuiteScripts/none.js"), "RCRD_DSNT_EXIST"),
        (lambda: file.create("a", "CSV").save(), "SSS_MISSING_REQD_ARGUMENT"),
        (lambda: saved(folder=99), "INVALID_KEY_OR_REF"),
        (lambda: saved(folder="Images"), "INVALID_FLD_VALUE"),
        (lambda: saved(encoding="EBCDIC"), "INVALID_FILE_ENCODING"),
        (lambda: file.create("a", "PNG"), "SSS_INVALID_TYPE_ARG"),
        (lambda: file.create("a", "PDF", "<pdf/>"), "NOT_SIMULATED"),
    ],
)
def test_a_bad_call_is_refused(call, name):
    with refused(name):
        call()


def test_a_role_needs_the_permission_for_files():
    file_id = saved()
    role = Role.objects.create(scriptid="reader", name="Reader", permissions={"LIST_FILECABINET": 1})

    with acting(Session("reader", Identity(role_id=role.pk))):
        loaded = file.load(file_id)
        with refused("INSUFFICIENT_PERMISSION", "LIST_FILECABINET"):
            loaded.save()


@pytest.mark.parametrize(
    "given", ["file.load(1)", "{type: 'file', id: 1}", "{type: 'file', path: '/Images/a.csv'}"]
)
def test_a_files_lines_are_a_map_reduces_input(account, given):
    saved(contents="a,1\nb,2\n", folder=IMAGES)
    source = module(f"({{getInputData: () => ({given}), map: c => log.audit(c.key, c.value)}})", "file")

    task = run(account, deploy_js(ScriptType.MAP_REDUCE, source))

    assert list(task.log.order_by("pk").values_list("title", "details")) == [("0", "a,1"), ("1", "b,2")]
