"""The base of every result that is kept."""

from pydantic import BaseModel, ConfigDict


class Record(BaseModel):
    """Frozen, and stored as JSON: a released field keeps its name, and a new one needs a default."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)
