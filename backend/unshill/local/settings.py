"""What the user chose on the admin page."""

from pydantic import BaseModel, ConfigDict, Field

from unshill.local.home import Home, write_private
from unshill.models.detector import Engine, Sensitivity


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    sensitivity: Sensitivity = "standard"
    engine: Engine = "auto"
    # Days after the last visit to a listing; None keeps it until it is erased.
    history_days: int | None = Field(default=90, ge=1, le=36500)

    @classmethod
    def load(cls, home: Home) -> "Settings":
        return cls.model_validate_json(home.settings.read_bytes()) if home.settings.exists() else cls()

    def save(self, home: Home) -> None:
        write_private(home.settings, self.model_dump_json(indent=2))
