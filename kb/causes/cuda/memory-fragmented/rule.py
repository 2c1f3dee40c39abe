from kb.facts import RULED_OUT, Captures, Facts, Finding, decisive, possible
from kb.toolkit.gpu_memory import Reason, figures, is_in_vllm, size_text


def rule(facts: Facts, captures: Captures) -> Finding:
    if is_in_vllm(facts):
        return RULED_OUT
    memory = figures(facts)
    if memory is None:
        return possible()
    return decisive(cached=size_text(memory.cached)) if memory.reason is Reason.FRAGMENTED else RULED_OUT
