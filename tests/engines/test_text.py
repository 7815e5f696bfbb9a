import pytest

from engines.text import WESTERN, NotText, code_page_of, decode, system_code_page


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("language", ["en-GB", "ru", "ja"])
def test_unicode_reads_the_same_however_it_was_saved_and_whoever_sent_it(
    encoding, ending, language
):
    saved = f"e r²{ending}r² б{ending}".encode(encoding)
    assert decode(saved, code_page_of(language)) == ("e r²\nr² б\n", None)


@pytest.mark.parametrize(
    ("language", "text", "encoding", "named"),
    [
        ("ru", "е, а, б", "windows-1251", "Windows-1251"),
        ("uk_UA.UTF-8", "і, ї", "windows-1251", "Windows-1251"),
        ("ja", "乗積表 ×", "shift_jis", "Windows-932"),
        ("pl", "ą, ł", "windows-1250", "Windows-1250"),
        ("zh-CN", "乘法表", "gb2312", "Windows-936"),
        ("zh_TW.UTF-8", "乘法表", "big5", "Windows-950"),
        ("pt-BR", "ã, r²", "windows-1252", "Windows-1252"),
    ],
)
def test_other_text_is_read_in_the_code_page_of_the_senders_language(
    language, text, encoding, named
):
    assert decode(text.encode(encoding), code_page_of(language)) == (text, named)


@pytest.mark.parametrize(
    ("data", "language"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(1, 200)), "en-GB"),
        ("e, a".encode("utf-16-le"), "en-GB"),
        ("×,1,3".encode("shift_jis"), "en-GB"),
        ("é, a".encode("cp1252"), "ja"),
    ],
)
def test_bytes_that_do_not_fit_are_refused_and_not_patched_up(data, language):
    with pytest.raises(NotText):
        decode(data, code_page_of(language))


def test_an_empty_file_is_empty_text():
    assert decode(b"", WESTERN).text == decode(b"\xef\xbb\xbf", WESTERN).text == ""


def test_the_locale_counts_even_if_it_is_not_installed(monkeypatch):
    monkeypatch.setattr("os.environ", {"LC_CTYPE": "C.UTF-8", "LANG": "ru_RU.UTF-8"})
    assert system_code_page() == "cp1251"
