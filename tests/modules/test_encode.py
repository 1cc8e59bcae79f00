import pytest

from mocknetsuite.n import crypto, encode, xml
from tests.support import refused


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("HEX", "C3A93F3E3F"),
        ("BASE_16", "C3A93F3E3F"),
        ("BASE_32", "YOUT6PR7"),
        ("BASE_64", "w6k/Pj8="),
        ("BASE_64_URL_SAFE", "w6k_Pj8="),
    ],
)
def test_text_is_encoded_and_decoded_with_or_without_its_padding(encoding, text):
    assert encode.convert("é?>?", "UTF_8", encoding) == text
    assert encode.convert(text, encoding, "UTF_8") == "é?>?"
    assert encode.convert(text.rstrip("=") + "\n", encoding, "UTF_8") == "é?>?"


def test_bytes_that_are_not_text_survive_between_encodings_and_are_replaced_in_text():
    assert encode.convert("ff00", "HEX", "BASE_64") == "/wA="
    assert encode.convert("ff", "HEX", "UTF_8") == "\N{REPLACEMENT CHARACTER}"


def test_input_that_is_not_in_its_encoding_is_refused(account):
    for encoding in ("HEX", "BASE_32", "BASE_64", "BASE_64_URL_SAFE"):
        with refused("FAILED_TO_DECODE_STRING_ENCODED_BINARY_DATA_USING_1_ENCODING", encoding):
            encode.convert('{"é": 1}', encoding, "UTF_8")
    with refused("SSS_INVALID_TYPE_ARG", "LATIN_1"):
        encode.convert("a", "UTF_8", "LATIN_1")


def test_a_hash_is_of_all_its_input():
    digest = crypto.create_hash("SHA256")
    digest.update("a")
    digest.update("6263", "HEX")

    assert digest.digest() == "BA7816BF8F01CFEA414140DE5DAE2223B00361A396177A9CB410FF61F20015AD"


def test_xml_is_escaped():
    assert xml.escape("""<a b="c">&'""") == "&lt;a b=&quot;c&quot;&gt;&amp;&apos;"
