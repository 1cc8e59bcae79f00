"""N/url. Every URL leads to this sandbox."""

from mocknetsuite.scripting import addresses
from mocknetsuite.scripting.addresses import Params
from mocknetsuite.scripting.steps import api


@api
def format(domain: str, params: Params = None) -> str:
    return addresses.with_params(domain, params)


@api
def resolve_domain(host_type: str) -> str:
    # Assumed: one host serves the application, its forms and its RESTlets, whatever the account.
    return addresses.domain()


@api
def resolve_record(
    record_type: str, record_id: str = "", is_edit_mode: bool = False, params: Params = None
) -> str:
    return addresses.of_record(record_type, record_id, is_edit_mode, params)


@api
def resolve_script(
    script_id: str, deployment_id: str, return_external_url: bool = False, params: Params = None
) -> str:
    path = addresses.of_script(script_id, deployment_id, params)
    return addresses.origin() + path if return_external_url else path
