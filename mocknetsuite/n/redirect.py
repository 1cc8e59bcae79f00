"""N/redirect. The script runs on, and the person is sent there afterwards."""

from mocknetsuite.scripting import addresses
from mocknetsuite.scripting.addresses import Params
from mocknetsuite.scripting.steps import api


@api
def redirect(url: str, parameters: Params = None) -> None:
    addresses.redirect(addresses.with_params(url, parameters))


@api
def to_record(type: str, id: str = "", is_edit_mode: bool = False, parameters: Params = None) -> None:
    addresses.redirect(addresses.of_record(type, id, is_edit_mode, parameters))


@api
def to_suitelet(script_id: str, deployment_id: str, parameters: Params = None) -> None:
    addresses.redirect(addresses.of_script(script_id, deployment_id, parameters))
