"""Links to sites that hold pasted text. Nothing is ever fetched, and the reply must not seem to have read them."""

from collections.abc import Iterable

from triage.intake.patterns import Pattern

_PASTE_SITE = Pattern(
    r"(?i)https?://(?:www\.)?(?P<site>(?:[a-z]{1,12}\.)?(?:(?:paste|haste|ghost|private)bin\.[a-z]{2,6}"
    r"|(?:paste|dpaste|bpaste|justpaste|pastecode|pasteboard|pastes|pastie)(?:\.[a-z]{2,16}){1,2}"
    r"|gist\.github(?:usercontent)?\.com|termbin\.com|0x0\.st|bpa\.st|rentry\.(?:co|org)|controlc\.com|ix\.io"
    r"|drive\.google\.com|colab\.research\.google\.com))/\S",
    example="https://pastebin.com/AbCd1234",
)
_EDGE_CHARS = 4000


def notices(text: str, printed: Iterable[str]) -> list[str]:
    """Returns a notice for links near the paste's ends, where people write. Those in an error's message are its own."""
    in_errors = " ".join(printed)
    links = _PASTE_SITE.finditer(f"{text[:_EDGE_CHARS]}\n{text[-_EDGE_CHARS:]}")
    sites = list(dict.fromkeys(link["site"].lower() for link in links if link[0] not in in_errors))
    return (
        [f"The link to {sites[0]} was not read, since links are never opened. Paste or attach what it holds."]
        if sites
        else []
    )
