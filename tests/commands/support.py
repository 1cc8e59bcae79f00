import io

from django.core.management import call_command


def called(command, *arguments):
    """The exit status, and what was printed: with --json, on standard output alone."""
    out = io.StringIO()
    try:
        call_command(command, *arguments, stdout=out, stderr=io.StringIO() if "--json" in arguments else out)
    except SystemExit as stop:
        return stop.code, out.getvalue()
    return 0, out.getvalue()
