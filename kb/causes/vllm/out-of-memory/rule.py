from kb.facts import RULED_OUT, Captures, Facts, Finding, decisive
from kb.toolkit.gpu_memory import Reason, figures, is_in_vllm, is_loading_weights


def rule(facts: Facts, captures: Captures) -> Finding:
    functions = {frame.function for frame in facts.frames}
    memory = figures(facts)
    if is_loading_weights(facts) or (memory and memory.reason is Reason.HELD_ELSEWHERE):
        return RULED_OUT
    if "when warming up" in facts.error.message and "max_num_seqs" in facts.error.message:
        return decisive(stage="while it warmed up", first="Lower `max_num_seqs`, or lower `gpu_memory_utilization`.")
    if not is_in_vllm(facts):
        return RULED_OUT
    if functions & {"capture_model", "capture_end", "_capture_cudagraphs"}:
        return decisive(
            stage="while it captured CUDA graphs",
            first="Lower `gpu_memory_utilization` by about 0.1, or skip the graphs with `enforce_eager=True`.",
        )
    if "profile_run" in functions:
        return decisive(
            stage="in its trial run at start-up",
            first="Lower `max_num_batched_tokens`; `gpu_memory_utilization` has no effect this early.",
        )
    return decisive()
