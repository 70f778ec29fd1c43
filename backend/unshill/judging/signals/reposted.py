"""The same text, posted as a separate review of another listing that the user has seen."""

from unshill.judging.copying.comparable import COPYING, is_distinctive, own_words
from unshill.judging.evidence import Evidence, Findings, Sample, Strength
from unshill.judging.weights import ASSUMED

_TEXT = "The same text was posted as a separate review of another product or business you have looked at."


def find(sample: Sample) -> Findings:
    for index in sample.elsewhere.copies:
        if is_distinctive(own_words(sample.texts[index], sample.is_foreign(index))):
            yield (
                index,
                Evidence("reposted", ASSUMED["reposted"]["weight"], _TEXT, Strength.SUBSTANTIAL, COPYING),
            )
