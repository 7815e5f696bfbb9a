import pytest

from engines.text import NotText, decode

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_file_reads_the_same_however_it_was_saved(encoding, ending):
    assert decode(f"e r²{ending}r² e{ending}".encode(encoding)) == "e r²\nr² e\n"


def test_a_picture_is_not_text():
    with pytest.raises(NotText):
        decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(1, 200)))
