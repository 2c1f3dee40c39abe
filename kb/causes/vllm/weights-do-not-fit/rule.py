from kb.facts import RULED_OUT, Captures, Facts, Finding, decisive
from kb.toolkit import passes_through
from kb.toolkit.gpu_memory import Reason, figures

_VLLM = r"[\\/]vllm[\\/](?:v1|engine|worker|executor|model_executor|compilation)[\\/]"
_LOADING = ("load_model", "create_weights", "load_weights", "process_weights_after_loading")


def rule(facts: Facts, captures: Captures) -> Finding:
    memory = figures(facts)
    if memory and memory.reason is Reason.HELD_ELSEWHERE:
        return RULED_OUT
    is_loading = any(frame.function in _LOADING for frame in facts.frames)
    return decisive() if is_loading and passes_through(facts, _VLLM) else RULED_OUT
