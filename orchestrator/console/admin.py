from django.contrib import admin

from orchestrator.console import setup, tasks

__all__ = ["setup", "tasks"]

admin.site.index_template = "console/home.html"
