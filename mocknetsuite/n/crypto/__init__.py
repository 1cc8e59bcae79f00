"""N/crypto's hashes. The rest needs secrets, which the account does not keep."""

import hashlib

from mocknetsuite.errors import SuiteScriptError
from mocknetsuite.n import encode
from mocknetsuite.scripting.steps import api

ALGORITHMS = ("SHA1", "SHA256", "SHA512", "MD5")


class Hash:
    def __init__(self, algorithm: str) -> None:
        self._hash = hashlib.new(algorithm, usedforsecurity=False)

    @api
    def update(self, input: str, input_encoding: str = "UTF_8") -> None:
        self._hash.update(encode.decoded(input, input_encoding))

    @api
    def digest(self, output_encoding: str = "HEX") -> str:
        return encode.encoded(self._hash.digest(), output_encoding)


@api
def create_hash(algorithm: str) -> Hash:
    if algorithm not in ALGORITHMS:
        raise SuiteScriptError("SSS_INVALID_TYPE_ARG", f"{algorithm!r} is not one of crypto.HashAlg.")
    return Hash(algorithm)
