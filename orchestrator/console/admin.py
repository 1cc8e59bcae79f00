from django.contrib import admin

from orchestrator.console import faults, setup, tasks

__all__ = ["faults", "setup", "tasks"]

admin.site.index_template = "console/home.html"
