"""`triage [FILE...]`"""

import io
import json
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from triage.cli import completion, terminal
from triage.cli.options import answer_options, chosen_engine, opened, save_scripts
from triage.intake import raw_text
from triage.intake.attachments import Attachment, file_kinds
from triage.intake.paste.escapes import plain
from triage.report.fields import SCHEMA

_END_KEY = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
_IS_A_MODEL = (
    "it is an ONNX model; give its error too (`triage error.log --attach MODEL`), "
    "or load it with `triage check MODEL --target onnxruntime`"
)


@click.command("diagnose")
@answer_options
@click.argument("files", nargs=-1, metavar="[FILE]...", shell_complete=completion.files)
def command(
    files: tuple[str, ...], as_json: bool, confirm: bool, attach: tuple[str, ...], python: str | None, save: Path | None
) -> None:
    """Diagnose each FILE, or standard input. This is the default command.

    A FILE is text, a screenshot or a saved notebook.
    """
    engine = chosen_engine(confirm, python, save, many=len(files) > 1)
    attachments = opened(attach, as_json=as_json)
    refused = any(attachment.is_refused for attachment in attachments)
    for at, name in enumerate(files or ("-",)):
        try:
            text, own = ("", []) if not files and _needs_no_paste(attachments) else _read(name, attachments)
            report = engine.answer(text, [*attachments, *own])
        except raw_text.UnusableInput as error:
            refused = True
            why = str(error)
            if not any(why in notice for attachment in attachments for notice in attachment.notices):
                terminal.notice(f"{'standard input' if name == '-' else name}: {why}")
            elif sys.stdout.isatty() and not as_json:
                terminal.notice(why)
            if as_json:
                click.echo(json.dumps({"schema": SCHEMA, "refused": why}))
            continue
        if len(files) > 1 and not as_json:
            click.secho("\n" * bool(at) + f"== {plain(name)}", bold=True)
        terminal.show(report, as_json=as_json)
        if save:
            with terminal.file_errors():
                save_scripts(report, save)
    sys.exit(2 if refused else 0)


def _needs_no_paste(attachments: Sequence[Attachment]) -> bool:
    """Returns whether to skip the prompt, because the user has attached the error, or tried to."""
    return _may_hold_error(attachments) and (sys.stdin is None or sys.stdin.isatty())


def _may_hold_error(attachments: Sequence[Attachment]) -> bool:
    return any(attachment.text.strip() or attachment.is_refused for attachment in attachments)


def _read(name: str, attachments: Sequence[Attachment]) -> tuple[str, list[Attachment]]:
    """Returns a file's text, or else the screenshot or notebook that stands for the paste."""
    data = _bytes(name)
    kind = file_kinds.kind_instead_of_paste(data)
    if kind == "model":
        raise raw_text.UnusableInput(_IS_A_MODEL)
    if kind:
        own = file_kinds.from_bytes("standard input" if name == "-" else name, data)
        if not own.is_refused:
            return "", [own]
        if kind == "image":
            raise raw_text.UnusableInput(own.notices[0].partition(" was not used: ")[2].removesuffix("."))
    text = raw_text.read_text(io.BytesIO(data)) if data else ""
    if not _may_hold_error(attachments):
        raw_text.check(text)
    if kind:
        terminal.notice(f"{name} is not a whole notebook, so it is read as text, without the order in which it ran")
    return text, []


def _bytes(name: str) -> bytes:
    if name == "-" and sys.stdin is None:
        raise raw_text.UnusableInput("it is closed")
    if name == "-" and sys.stdin.isatty():
        click.echo(f"Paste the error, then press {_END_KEY} on an empty line. See also: triage --help", err=True)
    try:
        with click.open_file(name, "rb") as stream:
            return bytes(stream.read(raw_text.MAX_BYTES + 1))
    except OSError as error:
        hint = "; to diagnose text, pipe it in" if " " in name and ":" in name[2:] else ""
        raise raw_text.UnusableInput(f"{(error.strerror or 'it cannot be read').lower()}{hint}") from None
