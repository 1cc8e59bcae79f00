"""Write the JSON Schema of a rehearsal file. With --check, only say whether the published one is stale."""

import json
import os
import sys
from pathlib import Path

import django
from pydantic.json_schema import GenerateJsonSchema

PAGE = Path(__file__).parents[1] / "docs" / "rehearsal.schema.json"


class _Untitled(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        """A key's title would only repeat it."""
        return False


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "orchestrator.settings"
    django.setup()
    from orchestrator.rehearsal.own.format.document import Document

    schema = {"$schema": _Untitled.schema_dialect, **Document.model_json_schema(schema_generator=_Untitled)}
    text = json.dumps(schema, indent=2) + "\n"
    if "--check" not in sys.argv:
        PAGE.write_text(text, encoding="utf-8")
    elif PAGE.read_text(encoding="utf-8") != text:
        sys.exit(f"docs/{PAGE.name} is stale. Run: make docs")


if __name__ == "__main__":
    main()
