"""The form in which files go to Discord, as read by Python's own parser of MIME."""

from email import message_from_bytes, policy
from unittest.mock import Mock

from bot.api.outgoing import Attaching


def test_files_arrive_whole_whatever_their_names_and_bytes():
    files = {"picture-1.png": bytes(range(256)) + b"\r\n--\r\n", 'a "b".txt': b""}
    session = Mock()
    Attaching(session, files).request("POST", "/", data='{"type":7}', headers={}, params=None)
    sent = session.request.call_args.kwargs
    head = f"Content-Type: {sent['headers']['Content-Type']}\r\n\r\n".encode()
    form = message_from_bytes(head + sent["data"], policy=policy.HTTP)
    parts = [
        (part.get_param("name", header="Content-Disposition"), part.get_filename())
        for part in form.iter_parts()
    ]
    assert parts == [
        ("payload_json", None),
        ("files[0]", "picture-1.png"),
        ("files[1]", 'a "b".txt'),
    ]
    contents = [part.get_payload(decode=True) for part in form.iter_parts()]
    assert contents == [b'{"type":7}', *files.values()] and not form.defects
