"""Readable logs that never hold a token or a password."""

import logging
import re

# An interaction's token is part of its address, which network errors quote.
_TOKEN_IN_ADDRESS = re.compile(r"(/(?:webhooks|interactions)/\d+/)[\w.-]+")


class _Masking(logging.Formatter):
    def __init__(self, *secrets: str) -> None:
        super().__init__("%(asctime)s %(levelname)-7s %(name)s: %(message)s", "%Y-%m-%d %H:%M:%S")
        self._secrets = sorted(filter(None, secrets), key=len, reverse=True)

    def format(self, record: logging.LogRecord) -> str:
        line = _TOKEN_IN_ADDRESS.sub(r"\1[token]", super().format(record))
        for secret in self._secrets:
            line = line.replace(secret, "[secret]")
        return line


def start_logging(level: str, *secrets: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Masking(*secrets))
    handler.setLevel(level)
    handler.addFilter(lambda record: "voice will NOT be supported" not in str(record.msg))
    # Libraries stay above DEBUG, where they would log people's messages and compiler dumps.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("discord.gateway").setLevel(logging.INFO)
    for package in ("bot", "cogs", "storage"):
        logging.getLogger(package).setLevel(level)
