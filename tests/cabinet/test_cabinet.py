import pytest

from mocknetsuite.account import revision
from mocknetsuite.cabinet import files, folders
from mocknetsuite.cabinet.models import Content, Folder
from mocknetsuite.records import store
from tests.support import refused

pytestmark = pytest.mark.usefixtures("account")


def change(record_type, record_id, **values):
    draft = store.load(record_type, record_id)
    draft.update(values)
    store.save(draft)


def test_writing_makes_the_folders_and_writing_again_keeps_the_id():
    first = files.write("/SuiteScripts/lib/a.js", b"one")

    assert files.write("/suitescripts/lib/../lib/A.js", b"\0two") == first
    assert files.read("/SuiteScripts/lib/a.js") == b"\0two"
    assert [folder.pk for folder in folders.trail(files.find("SuiteScripts/lib/a.js").folder)] == [-15, 1]


@pytest.mark.parametrize("path", ["", "/", "/a.js", "/SuiteScripts", "/Nowhere/a.js", "/SuiteScripts/\0"])
def test_a_path_to_no_file_reads_as_nothing(path):
    files.write("/SuiteScripts/a.js", b"")

    assert files.read(path) is None


def test_a_file_needs_a_folder():
    with refused("USER_ERROR", "Folder"):
        files.write("/a.js", b"")


def test_the_revision_follows_whatever_a_script_could_import():
    source, seen = files.write("/SuiteScripts/lib/a.js", b""), [revision.current()]
    for action in (
        lambda: files.write("/SuiteScripts/lib/a.js", b"changed"),
        lambda: change("folder", 1, name="moved"),
        lambda: change("file", source, name="a.txt"),
        lambda: change("file", source, name="a.json"),
        lambda: store.delete(store.load("file", source)),
    ):
        action()
        assert revision.current() not in seen
        seen.append(revision.current())

    assert not Content.objects.exists()
    files.write("/Exports/a.csv", b"")
    assert revision.current() == seen[-1]


def test_a_folder_can_be_given_the_id_that_a_script_expects():
    made = [folders.create(name, None, chosen) for name, chosen in [("a", 700), ("b", 20), ("c", None)]]

    assert made == [700, 20, 701]
    with refused("DUP_RCRD", "The folder b has the ID 20"):
        folders.create("d", None, 20)


def test_folders_keep_their_names_apart_and_their_files():
    files.write("/Exports/a.csv", b"")

    with refused("A_FILE_OR_FOLDER_WITH_THE_SAME_NAME_ALREADY_EXISTS_IN_THE_SELECTED_FOLDER"):
        folders.create("EXPORTS", None)
    with refused("THIS_RECORD_CANNOT_BE_DELETED_BECAUSE_IT_HAS_DEPENDENT_RECORDS"):
        store.delete(store.load("folder", 1))
    with refused("USER_ERROR", "standard folder"):
        change("folder", -15, parent=1)


def test_an_account_from_before_the_cabinet_gets_the_standard_folders():
    Folder.objects.all().delete()

    folders.add_standard()

    assert folders.find(["SuiteScripts"]) == -15
