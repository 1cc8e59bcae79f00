"""Forms that add to the File Cabinet."""

from django import forms

from mocknetsuite import db
from mocknetsuite.cabinet import files, folders, numbering
from mocknetsuite.cabinet.models import File

LAST_ID = 2**31 - 1


class EntryForm(forms.Form):
    title: str

    folder = forms.CharField(help_text="A path, such as /SuiteScripts/data. It is made if it is missing.")
    internal_id = forms.IntegerField(
        label="Internal ID",
        required=False,
        min_value=1,
        max_value=LAST_ID,
        help_text="Only if a script expects a particular one.",
    )


class FolderForm(EntryForm):
    title = "New folder"
    field_order = ("name",)

    name = forms.RegexField(
        r"^(?!\.\.?$)[^/]+$", error_messages={"invalid": "Give one name, and not a path."}
    )

    def save(self) -> int:
        given = self.cleaned_data
        parent = folders.split(given["folder"])
        with db.transaction():
            return folders.create(given["name"], folders.ensure(parent), given["internal_id"])


class UploadForm(EntryForm):
    title = "Upload a file"
    field_order = ("file",)

    file = forms.FileField(
        allow_empty_file=True,
        help_text=f"Up to {files.MOST_BYTES // files.MEGABYTE} MB. It replaces a file of the same name.",
    )

    def clean_folder(self) -> str:
        path: str = self.cleaned_data["folder"]
        if not folders.split(path):
            raise forms.ValidationError("Name a folder. The top of the File Cabinet holds no files.")
        return path

    def save(self) -> int:
        given, upload = self.cleaned_data, self.cleaned_data["file"]
        files.check_size(upload.size)
        with numbering.next_id(File, given["internal_id"]):
            return files.write(f"{given['folder']}/{upload.name}", upload.read())
