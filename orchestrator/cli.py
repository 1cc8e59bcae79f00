"""The `suitelab` command, which is Django's own with our settings."""

import os

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "orchestrator.settings"
    execute_from_command_line()
