"""Loading a team's project: `read` it from the disk, then `install` it in the account."""

from mocknetsuite.suitescript.loading.installing import install
from mocknetsuite.suitescript.loading.opening import read, read_files, read_upload
from mocknetsuite.suitescript.loading.project import Project
from mocknetsuite.suitescript.loading.report import Report

__all__ = ["Project", "Report", "install", "read", "read_files", "read_upload"]
