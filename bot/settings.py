"""The host's settings, from the environment or `.env`."""

from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_data_path
from pydantic import AfterValidator, BeforeValidator, Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

LogLevel = Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="STORMCROW_",
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        # Otherwise an error about a misspelt key would print the token.
        hide_input_in_errors=True,
    )

    token: SecretStr | None = Field(None, validation_alias="DISCORD_TOKEN")
    database: Annotated[Path, AfterValidator(Path.expanduser)] = Field(
        default_factory=lambda: user_data_path("stormcrow", appauthor=False) / "stormcrow.db"
    )
    log_level: LogLevel = "INFO"
    shards: int | None = Field(None, ge=1)
    rate_limit: int = Field(120, ge=0)
    tick_seconds: float = Field(30, gt=0, le=3600)
    start_gap: int = Field(0, ge=0, le=3600)
