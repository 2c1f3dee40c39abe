from kb.facts import RULED_OUT, Captures, Facts, Finding, decisive
from kb.toolkit import passes_through


def rule(facts: Facts, captures: Captures) -> Finding:
    """An HTTP client's own error names no host, so it counts only when the Hub's library was fetching something."""
    is_fetching = passes_through(facts, r"huggingface_hub[\\/](?:hf_api|file_download|_snapshot_download)\.py")
    return RULED_OUT if "transport" in captures and not is_fetching else decisive()
