"""The signals' numbers: those set by judgement, and those that `unshill-train evidence fit` writes."""

import json
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent
ASSUMED: dict[str, Any] = json.loads((FOLDER / "assumed.json").read_bytes())
