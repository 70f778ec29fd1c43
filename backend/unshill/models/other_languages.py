"""The models of the languages other than English, which stay on disk until a text needs them."""

from functools import cached_property
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

from pydantic import TypeAdapter

from unshill.models.calibration import Calibration
from unshill.models.ngrams import CHARACTERS
from unshill.models.svm import Svm

if TYPE_CHECKING:
    from unshill.models.transformer import Transformer

FOLDER = "languages"
CALIBRATIONS = TypeAdapter(dict[str, Calibration])


class OtherLanguages:
    def __init__(self, weights: Path) -> None:
        self._folder = weights / FOLDER
        # A language is judged only if it has one. Weights that were trained for English alone have none.
        self.calibrations: dict[str, Calibration] = {}
        if self._folder.is_dir():
            self.calibrations = CALIBRATIONS.validate_json((self._folder / "calibration.json").read_bytes())
        self.fault: str | None = None
        self._transformer: Transformer | None = None
        self._loading = Lock()

    @property
    def version(self) -> str:
        versions = {calibration.version for calibration in self.calibrations.values()}
        return "".join(sorted(versions)) + "svm" * bool(self.fault)

    @property
    def notice(self) -> str | None:
        return self._transformer.gpu_fault if self._transformer else self.fault

    @cached_property
    def svm(self) -> Svm:
        return Svm.load(self._folder / "svm.npz", CHARACTERS)

    def transformer(self, gpu: str | None) -> "Transformer | None":
        from unshill.models.transformer import Transformer

        with self._loading:
            if not (self._transformer or self.fault):
                try:
                    self._transformer = Transformer(self._folder, gpu)
                except Exception as cause:  # ONNX Runtime and tokenizers raise plain exceptions
                    self.fault = (
                        f"The transformer for other languages did not load ({cause}). Reinstall Unshill. "
                        "Until then the SVM judges them alone."
                    )
        return self._transformer
