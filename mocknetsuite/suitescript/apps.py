import threading

from django.apps import AppConfig

# A script that sets off another runs on the same thread, and each may fill its engine's stack.
THREAD_STACK_BYTES = 32 * 2**20


class SuiteScriptConfig(AppConfig):
    name = "mocknetsuite.suitescript"

    def ready(self) -> None:
        from mocknetsuite.scripting import library
        from mocknetsuite.suitescript import runner

        threading.stack_size(THREAD_STACK_BYTES)
        library.set_file_runner(runner.entry_points)
