"""A reply's words for how the run ended, where, and what else it met."""

from triage.intake.run_terms import Relation
from triage.report.fields import Other, ReportFields

LABELS: dict[Relation, str] = {"independent": "Also", "earlier-run": "Earlier", "survived": "Survived"}


def without_an_error(report: ReportFields) -> tuple[str, str]:
    """Returns the headline of a reply that has no root error."""
    met = [other for other in report.others if other.matters and other.relation != "earlier-run"]
    is_later = any(other.relation == "earlier-run" for other in report.others)
    run = "The last run" if is_later else "The run"
    if report.ended == "interrupted":
        hint = " If you stopped it because it hung, it was waiting here:" if report.where else ""
        if any(other.error.type and not other.error.type.endswith("Warning") for other in met):
            hint = f" An error that it met, shown below, may have kept it from going on.{hint}"
        return "Stopped", f"{run} was interrupted, and no error ended it.{hint}"
    if report.ended == "finished":
        return "No error", f"{run} finished, but went on past what follows." if met else f"{run} finished."
    if report.ended == "failed":
        return "No message", "The run failed, but no error message was found in its output."
    if met:
        return "Went on", f"{run} went on past what follows, and no error has ended it."
    if report.others:
        return "No error", f"{run} goes on to the end of this text, and no error has ended it."
    return "No error", "No error message was found in this text."


def place(report: ReportFields) -> str:
    """Returns where the run failed or was stopped, such as `train.py, line 41, on rank 3`; or nothing."""
    where = report.where
    parts = (
        where and where.file,
        where and where.line and f"line {where.line}",
        report.rank is not None and f"on rank {report.rank}",
        report.building and f"in the build of {report.building}",
    )
    return ", ".join(part for part in parts if part)


def verdict(other: Other) -> str:
    title = other.diagnoses[0].title
    return f"{title}." if other.outcome == "diagnosed" else f"Perhaps: {title}."
