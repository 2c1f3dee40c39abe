from kb.facts import RULED_OUT, Captures, Facts, Finding, decisive, possible
from kb.toolkit import passes_through
from kb.toolkit.gpu_memory import Reason, figures, size_text

_VLLM = r"[\\/]vllm[\\/](?:v1|engine|worker|executor|model_executor|compilation)[\\/]"


def rule(facts: Facts, captures: Captures) -> Finding:
    if passes_through(facts, _VLLM):  # vLLM has causes of its own, which name its options
        return RULED_OUT
    memory = figures(facts)
    if memory is None:
        return possible()
    return decisive(cached=size_text(memory.cached)) if memory.reason is Reason.FRAGMENTED else RULED_OUT
