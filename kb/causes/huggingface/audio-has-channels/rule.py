from kb.facts import RULED_OUT, Captures, Facts, Finding, decisive
from kb.toolkit import passes_through

_AUDIO = r"feature_extraction_(?:sequence_utils|whisper|wav2vec2|speech|seamless)|processing_(?:whisper|wav2vec2)"


def rule(facts: Facts, captures: Captures) -> Finding:
    """`np.pad` gives the same message in any program, so it counts only inside an audio feature extractor."""
    return RULED_OUT if "padding" in captures and not passes_through(facts, _AUDIO) else decisive()
