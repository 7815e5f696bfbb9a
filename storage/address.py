"""Parses PARLOUR_DATABASE_URL. It holds a password, so no error message may include it."""

import re
from urllib.parse import unquote

_SCHEME = re.compile(r"postgres(?:ql)?(?:\+\w+)?://", re.IGNORECASE)
_ESCAPES = "in a name or password, write @ as %40, / as %2F, ? as %3F and % as %25"


def tidy(pasted: str) -> str:
    """The address as libpq wants it. Raises `ValueError`, with a cause that is safe to show."""
    url = pasted.strip().strip("\"'<>").strip()
    if not (scheme := _SCHEME.match(url)):
        raise ValueError("it must look like postgresql://user:password@host/database")
    rest = url[scheme.end() :]
    # libpq would take a part of such a password for the host, and quote it in its errors.
    if re.search(r"[@/?].*@|%(?![0-9a-fA-F]{2})", rest):
        raise ValueError(_ESCAPES)
    return f"postgresql://{rest}"


def passwords(url: str) -> set[str]:
    """Every spelling of the password, to be kept out of logs."""
    written = re.findall(r"//[^:@/]*:([^@]+)@|[?&](?:ssl)?password=([^&]+)", url)
    return {spelling for pair in written for one in pair if one for spelling in (one, unquote(one))}
