from django.contrib import admin

from orchestrator.console import faults, setup, tasks
from orchestrator.console.rehearsals import pages

__all__ = ["faults", "pages", "setup", "tasks"]

admin.site.index_template = "console/home.html"
