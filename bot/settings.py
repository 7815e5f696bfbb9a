"""The host's settings, from the environment or a `.env` file. `.env.example` explains each."""

import os
import re
from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_data_path
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    SecretStr,
    ValidationError,
    ValidationInfo,
    model_validator,
)
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict

from bot.process.env_files import BadLine, read_env_file, unquoted
from engines.text import NotText
from storage import address
from storage.peers import Claim
from storage.schema import FILE_NAME

HOW_TO_GET_A_TOKEN = (
    "Make an application at https://discord.com/developers/applications, press Reset Token on "
    "its Bot page, and put DISCORD_TOKEN=... in a file named .env (see docs/setup.md)."
)

_PREFIX = "PARLOUR_"
_TOKEN = "DISCORD_TOKEN"
_MOST_SHARDS, _MOST_CALLS = 100_000, 10_000
_AROUND_A_TOKEN = " \t\r\n\N{NO-BREAK SPACE}\N{ZERO WIDTH SPACE}\"'`“”‘’<>"


class BadSettings(Exception):
    """The message names the setting and what it may be."""


def _bare_token(pasted: str) -> str:
    """Strip what guides show around a token: quotes, angle brackets or the word Bot."""
    token = pasted.strip(_AROUND_A_TOKEN).removeprefix("Bot ").strip(_AROUND_A_TOKEN)
    if not (token.isascii() and token.isprintable()) or " " in token:
        raise ValueError("it holds spaces or other characters that no token has; copy it again")
    return token


def _folder(path: Path) -> Path:
    if any(character < " " for character in str(path)):
        raise ValueError("it holds a tab or another control character; write / in place of \\")
    os.fsencode(path)  # Raises if the system's locale has no way to write the name.
    try:
        return path.expanduser()
    except RuntimeError:
        raise ValueError("the home folder that ~ names is not known; write it in full") from None


def _in_the_volume(folder: Path, given: ValidationInfo) -> Path:
    """Refuse a folder outside the persistent volume, unless it already holds a database."""
    volume = given.data.get("volume")
    inside = not volume or Path(os.path.realpath(folder)).is_relative_to(os.path.realpath(volume))
    if not inside and not os.path.lexists(folder / FILE_NAME):
        raise ValueError(
            f"it is outside {volume}, the only folder that is kept here. Leave it empty, or, if "
            "that folder is kept too, name it in PARLOUR_VOLUME"
        )
    return folder


def read_shard_ids(written: str, count: int) -> tuple[int, ...]:
    """Shards from text such as `0-3` or `4,5`. Raises `ValueError`."""
    ids: set[int] = set()
    for part in re.split(r"[,\s]+", re.sub(r"\s*[-–—−]\s*", "-", written).strip("[], ")):
        if not (span := re.fullmatch(r"([0-9]+)(?:-([0-9]+))?", part)):
            raise ValueError("write a range such as 0-3, or a list such as 4,5")
        first, last = int(span[1]), int(span[2] or span[1])
        if first > last:
            raise ValueError("a range goes from its lowest shard to its highest")
        if last >= count:
            raise ValueError(f"with PARLOUR_SHARDS={count}, the shards are 0 to {count - 1}")
        ids.update(range(first, last + 1))
    return tuple(sorted(ids))


def _among_the_shards(written: str, given: ValidationInfo) -> str:
    if not (count := given.data.get("shards")):
        raise ValueError("it needs PARLOUR_SHARDS too, the number of shards in all processes")
    read_shard_ids(written, count)
    return written


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=_PREFIX, env_ignore_empty=True, extra="ignore")

    token: Annotated[SecretStr, BeforeValidator(_bare_token)] = Field("", validation_alias=_TOKEN)  # type: ignore[assignment]
    # Set by the image and the systemd units. They cannot set PARLOUR_DATA_DIR itself, because any
    # such line in the host's settings, even an empty one, would replace theirs.
    volume: Annotated[Path, AfterValidator(_folder)] | None = None
    data_dir: Annotated[Path, AfterValidator(_folder), AfterValidator(_in_the_volume)] = Field(
        default_factory=lambda given: given.get("volume") or user_data_path("parlour", False)
    )
    log_level: Annotated[
        Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(lambda s: s.strip().upper())
    ] = "INFO"
    metrics_port: int | None = Field(None, ge=1, le=65535)
    metrics_host: str = "127.0.0.1"
    database_url: Annotated[SecretStr, BeforeValidator(address.tidy)] | None = None
    shards: int | None = Field(None, ge=1, le=_MOST_SHARDS)
    shard_ids: Annotated[str, AfterValidator(_among_the_shards)] | None = None
    calls_per_second: int = Field(50, ge=1, le=_MOST_CALLS)

    @property
    def url(self) -> str | None:
        """PostgreSQL's address, or None for SQLite."""
        return self.database_url.get_secret_value() if self.database_url else None

    @property
    def claim(self) -> Claim:
        if self.shards and self.shard_ids:
            return Claim(self.shards, read_shard_ids(self.shard_ids, self.shards))
        return Claim.of_all(self.shards)

    @property
    def secrets(self) -> set[str]:
        """The token and passwords, which are masked in the log."""
        return {self.token.get_secret_value(), *address.passwords(self.url or "")} - {""}

    @model_validator(mode="before")
    @classmethod
    def _without_quotes(cls, given: dict[str, object]) -> dict[str, object]:
        """Strip the quotes and spaces that Docker's `--env-file` and Windows' `set` leave in."""
        bare = {key: unquoted(v) if isinstance(v, str) else v for key, v in given.items()}
        return {key: value for key, value in bare.items() if value != ""}

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        """The environment wins over the arguments, which are what `.env` holds."""
        return env_settings, init_settings


def load_settings(env_file: Path = Path(".env")) -> Settings:
    try:
        return Settings(**_read_env_file(env_file))  # type: ignore[arg-type]
    except ValidationError as error:
        # The value is left out, since it may be the token or hold a password.
        problem = error.errors()[0]
        field = str(problem["loc"][0]).upper()
        name = field if field == _TOKEN else _PREFIX + field
        cause = problem["msg"].removeprefix("Value error, ")
        raise BadSettings(f"{name} is not valid: {cause}. See .env.example.") from None


def _read_env_file(path: Path) -> dict[str, str]:
    try:
        written = read_env_file(path, ours=(_PREFIX, _TOKEN)) if path.is_file() else {}
    except (OSError, NotText, BadLine) as error:
        raise BadSettings(f"{path} cannot be read: {error}") from None
    names = {_PREFIX + field.upper(): field for field in Settings.model_fields if field != "token"}
    names[_TOKEN] = _TOKEN
    for name in written:
        if name.startswith(_PREFIX) and name not in names:
            raise BadSettings(f"{path} sets {name}, which is not a setting. See .env.example.")
    return {names[name]: value for name, value in written.items() if name in names}
