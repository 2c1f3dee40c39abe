from kb.facts import RULED_OUT, Captures, Facts, Finding, decisive, possible
from kb.toolkit.gpu_memory import Reason, figures, is_in_vllm, size_text


def rule(facts: Facts, captures: Captures) -> Finding:
    if is_in_vllm(facts):
        return RULED_OUT
    if "NVML_SUCCESS" in facts.error.message:
        return possible(held="On a MIG slice or a Jetson, this assertion can take the place of the usual message")
    memory = figures(facts)
    if "Allocation on device" in facts.error.message and memory is None:  # ComfyUI's allocator
        return decisive(held="In ComfyUI, lower the resolution or the frame count, decode in tiles, or try `--lowvram`")
    if memory is None:
        return possible()
    if memory.reason is Reason.UNEXPLAINED:
        return possible(
            held=f"Yet {size_text(memory.free)} was free: look for a per-process limit, or for a lack of system RAM"
        )
    if memory.allowed is not None and memory.reason is Reason.LIMITED:
        return decisive(
            held=f"`set_per_process_memory_fraction` limits this process to {size_text(memory.allowed)},"
            f" though {size_text(memory.free)} was free: raise that limit if you may"
        )
    if memory.reason is not Reason.SHORTAGE:
        return RULED_OUT
    if memory.wanted > memory.total:
        return decisive(
            held=f"That one tensor is larger than the whole GPU ({size_text(memory.total)}), so check its shape"
        )
    held = f"This program's own tensors hold {size_text(memory.tensors)} of its {size_text(memory.total)}"
    if memory.cached and memory.elsewhere > memory.overhead:
        held += f", and {size_text(memory.elsewhere)} is in use outside PyTorch"
    return decisive(held=held)
