from kb.facts import RULED_OUT, Captures, Facts, Finding, decisive
from kb.toolkit.gpu_memory import Reason, figures, is_in_vllm, is_loading_weights


def rule(facts: Facts, captures: Captures) -> Finding:
    memory = figures(facts)
    if memory and memory.reason is Reason.HELD_ELSEWHERE:
        return RULED_OUT
    return decisive() if is_loading_weights(facts) and is_in_vllm(facts) else RULED_OUT
