"""The shapes of lines that more than one stage of the reader must recognise.

Python's `re` backtracks, so every pattern in this package is anchored, bounded or possessive.
"""

from triage.intake.patterns import Pattern

FENCE = "```"
TRACEBACK = "Traceback (most recent call last)"

# Names that say by themselves that they are exceptions.
EXCEPTION = (
    r"(?:[A-Za-z_]\w{0,60}+\.){0,8}+"
    r"(?:_?[A-Z]\w{0,60}(?:Error|Exception|ExceptionGroup)|Exception|ExceptionGroup|KeyboardInterrupt|StopIteration"
    r"|BackendCompilerFailed|(?:(?<=\.error\.)|(?<=\.exc\.))[A-Z]\w{1,60}+|[A-Z]\w{1,30}(?=: \[ONNXRuntimeError\])"
    r"|(?i:(?:runtime|value|type|index|key|attribute|import|modulenotfound|notimplemented|assertion)error))"
)
_DOTTED_CLASS = r"(?:[a-z_]\w{0,60}+\.){1,8}+(?:[A-Z]\w{1,60}+|error)"

EXCEPTION_LINE = Pattern(
    rf"(?P<type>{EXCEPTION}|{_DOTTED_CLASS}(?=: ))(?: ?:(?!:)\s*+|$| (?=[A-Z][a-z]))(?P<message>.*)",
    example="ValueError: no samples",
)
# The arrow joins the errors in the summary that the ONNX exporter prints.
CHAIN_LINKS = ("During handling of the above exception", "The above exception was the direct cause", "⬆")
PROGRESS = Pattern(r"\b(?i:epoch|step|iter\w{0,6}+|batch)\W{1,3}\d|\d{1,3}%\|", example="Epoch 3")
PYTHON_FRAME = Pattern(
    r"""(?:Serialized\s++)?File ["']?(?P<path>[^"\n]{0,400}?)["']?, line (?P<line>\d++)"""
    r"""(?:,\s*+in\b ?(?P<function>\S*+))?""",
    example='File "train.py", line 9, in step',
)
_FIRST_PERSON = Pattern(
    r"\b(?:I|I'm|I've|I'll|[Mm]y|[Aa]ny(?:one|body| ideas?| help| suggestions?)|[Tt]hanks?|pls|[Hh]elp me)"
    r"\b(?![/\\_.-]\w)"
    r"|^(?:i|im|i'm|hi|hello|how (?:do|can|to)|what|why|edit:|update:)\b "
    r"|¿|\b(?:[Aa]lguien|[Aa]lguém|[Jj]emand|[Qq]uelqu'un|Gracias|Obrigad[oa]|Danke|Merci|Grazie)\b(?![/\\_.-]\w)",
    example="Any ideas?",
)
_PAST = Pattern(
    r"(?i)\b(?:no longer|any ?more|used to|previously|originally|before (?:my|the|that|I))\b(?!.*\bnow\b)",
    example="I no longer get this",
)
_MOVED_ON = Pattern(
    r"(?!.*\b(?:same|still|again|thought)\b)"
    r".*?\bI(?:'ve| have)? (?:fixed|solved|resolved)\b.*\b(?:now|then|another|new)\b",
    example="I fixed that, and now:",
)
_CODE = Pattern(
    r"""\s*+(?![\w ]{1,80}n't )"""  # import statements aren't supported
    r"(?:(?:def|class) \w++[(:]|import \w|from [\w.]++ import |return\b|@[\w.]++|(?:else|try):"
    r"|(?:for|if|elif|while|with|except) .*:$"
    r"|[a-z_][\w.\[\]]*+(?:, ?[\w.]++){0,8}+(?:: [\w.\[\], ]{1,60})? ?[-+*/]?= ?[^=\s]|[a-z_][\w.]*+\(.*[),(]$)",
    example="x = self.fc(x)",
)


def is_prose(text: str) -> bool:
    """Returns whether a person wrote the line, as opposed to a program."""
    return bool(_FIRST_PERSON.search(text.strip()[:300]))


def tells_of_the_past(text: str) -> bool:
    """Returns whether someone says here that an error is behind them."""
    return bool(_PAST.search(text[:600])) and is_prose(text)


def moves_on(text: str) -> bool:
    """Returns whether someone says here that they fixed one error and met the next."""
    return bool(_MOVED_ON.match(text[:300]))


def is_code(text: str) -> bool:
    return bool(_CODE.match(text))
