"""Verdicts and summaries in words, for the terminal and the report."""

from typing import Any

from unshill.core.reviews import Verdict
from unshill.tables.account import counted

VERDICTS: dict[Verdict, str] = {
    "likely_fake": "Likely fake",
    "suspicious": "Suspicious",
    "no_signs": "No signs found",
    "not_judged": "Not judged",
}


def percent(share: float) -> str:
    return f"{share:.0%}"


def chance(share: float) -> str:
    """Never a certainty."""
    return "<1%" if share < 0.01 else ">99%" if share > 0.99 else percent(share)


def summary_sentences(summary: dict[str, Any]) -> list[str]:
    """All but the finding."""

    def of(part: str, whole: str) -> str:
        share = percent(summary[part] / summary[whole])
        return f"{summary[part]:,} of the {summary[whole]:,} {whole} ({share})"

    lines = [f"Grade {summary['grade']}" if summary["grade"] else "No grade"]
    if summary["direction"]:
        lines[0] += f", and the listing looks {summary['direction']}"
    if summary["judged"]:
        low, high = map(percent, summary["interval"])
        lines.append(
            f"{summary['likely_fake']:,} likely fake and {summary['suspicious']:,} suspicious, of"
            f" {summary['judged']:,} judged and {summary['seen']:,} seen:"
            f" {percent(summary['fake_ratio'])} (95% interval {low} to {high})"
        )
    lines += [f"{reason['text']}: {counted(reason['count'], 'review')}" for reason in summary["main_reasons"]]
    if summary["average_adjusted"] is not None and summary["fake_ratio"]:
        seen, adjusted = summary["average_seen"], summary["average_adjusted"]
        lines.append(f"Average of these reviews: {seen:.1f} stars, or {adjusted:.1f} without the flagged")
    if summary["read"]:
        lines.append(f"AI-written, which is not the same as fake: {of('ai_written', 'read')}")
    if summary["free_product"]:
        lines.append(f"Written for a free product or a reward: {of('free_product', 'seen')}")
    return [*(f"{line}." for line in lines), *(context["text"] for context in summary["context"])]
