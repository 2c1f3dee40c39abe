"""The part that an error plays in a run, as far as its own words tell. A row is searched in `Type: message`."""

from enum import Enum, auto

from triage.intake.patterns import Row, Table


class Role(Enum):
    FAULT = auto()
    """Says what went wrong. So does any error that no row fits."""
    BUILD = auto()
    """A compiler's or resolver's error. The later ones of a build follow from its first."""
    LIMIT = auto()
    """The system ended the run, and says why."""
    CRASH = auto()
    """A process died of a signal."""
    AFTERMATH = auto()
    """What a process meets when another has failed."""
    WRAPPER = auto()
    """Introduces the error that is printed below it."""
    ANNOUNCEMENT = auto()
    """A parent says that its child failed."""
    EXIT = auto()
    """No more than an exit status, or a summary that repeats an error."""
    INTERRUPT = auto()
    """A person stopped the run."""
    NOISE = auto()
    """Raised while the program was shutting down."""
    HARMLESS = auto()
    """Printed as an error by programs that are working."""


SAY_WHY = (Role.FAULT, Role.BUILD, Role.LIMIT, Role.CRASH)

# Signals that no launcher sends to the survivors before it has said why, by name, number and a shell's status.
DEADLY = (
    r"(?:SIG(?:KILL|SEGV|BUS|ILL|FPE)\b|-(?:9|11|7|4|8)\b|(?<![\d-])(?:13[25679]|24[57]|-107374\d{4}|322122\d{4})\b)"
)

NATIVE_WRAPPER = Row("TVM's bare error", Role.WRAPPER, r"\b(?:TVM|Internal)Error$", example="tvm.error.InternalError")

ROLES = Table(
    Row("Ctrl-C", Role.INTERRUPT, r"^(?:\w++\.)*+KeyboardInterrupt\b", example="KeyboardInterrupt"),
    Row(
        "Ctrl-C in torchrun",
        Role.INTERRUPT,
        r"SignalException: Process \d++ got signal: 2\b",
        example="SignalException: Process 7 got signal: 2",
    ),
    Row(
        "torchrun's terminal was closed",
        Role.CRASH,
        r"SignalException: Process \d++ got signal: 1\b",
        example="SignalException: Process 7 got signal: 1",
    ),
    Row(
        "a child died of a signal",
        Role.CRASH,
        rf"(?:terminated with (?:signal|exit code)|died with <Signals\.|non-zero exit status) ?{DEADLY}",
        example="ProcessExitedException: process 0 terminated with signal SIGKILL",
    ),
    Row(
        "a DataLoader's worker died of a signal",
        Role.CRASH,
        r"is killed by signal: (?!Terminated|Aborted|Interrupt)"
        r"|Unexpected (?:bus error|segmentation fault) encountered",
        example="RuntimeError: DataLoader worker (pid 7) is killed by signal: Killed.",
    ),
    Row("a notebook's kernel died", Role.CRASH, r"DeadKernelError", example="DeadKernelError: Kernel died"),
    Row(
        "a worker's or replica's error",
        Role.WRAPPER,
        r"Caught \w+ in (?:DataLoader|replica|pin memory)",
        example="KeyError: Caught KeyError in DataLoader worker process 0.",
    ),
    Row(
        "another process's traceback",
        Role.WRAPPER,
        r"ProcessRaisedException|RemoteTraceback|RayTaskError|ExceptionGroup|(?:Cell|Papermill)ExecutionError",
        example="multiprocessing.pool.RemoteTraceback",
    ),
    Row("Dynamo's backend", Role.WRAPPER, r"backend='\w+' raised:?$", example="backend='inductor' raised:"),
    Row(
        "TorchScript's interpreter",
        Role.WRAPPER,
        r"The following operation failed in the TorchScript",
        example="RuntimeError: The following operation failed in the TorchScript interpreter.",
    ),
    Row(
        "the ONNX exporter's step",
        Role.WRAPPER,
        r"Failed to export the model with|This is step \d/\d of exporting",
        example="ConversionError: This is step 3/3 of exporting the model to ONNX.",
    ),
    NATIVE_WRAPPER,
    Row(
        "a peer's connection is lost",
        Role.AFTERMATH,
        r"BrokenPipeError|Connection (?:closed|reset) by (?:remote )?peer|NCCL communicator was aborted"
        r"|ncclRemoteError|remote process exited|Connection was likely closed|Socket closed by remote peer"
        r"|(?:recv|send)(?:Value|Bytes) failed|[Ff]ailed to recv, got 0 bytes|RendezvousC(?:onnection|losed)Error",
        example="RuntimeError: Connection closed by peer [10.0.0.1]:4321",
    ),
    Row(
        "a peer does not answer",
        Role.AFTERMATH,
        r"Watchdog caught collective operation timeout|Timed out waiting \d++ms for|Socket Timeout"
        r"|failed to pass monitoredBarrier|Timed out (?:initializing process group|after \d++ seconds waiting for)"
        r"|wait timeout after \d++ms|watchdog got stuck|RPC call to \w++ timed out",
        example="RuntimeError: Timed out waiting 12000ms for recv operation to complete",
    ),
    Row(
        "NCCL takes the process down",
        Role.ANNOUNCEMENT,
        r"Some NCCL operations have failed|To avoid data inconsistency|(?:Exception|Timeout) (?:\(either an error or"
        r"|at NCCL work)|failure detected by watchdog|(?i:dump signal)|preparing to dump debug info"
        r"|Stack trace of the failed collective|First PG on this rank",
        example="[Rank 1] To avoid data inconsistency, we are taking the entire process down.",
    ),
    Row(
        "a DataLoader's or pool's worker is gone",
        Role.AFTERMATH,
        r"DataLoader worker \(pid.{0,200}\) (?:exited unexpectedly|is killed)|Pin memory thread exited"
        r"|BrokenProcessPool"
        r"|subprocesses has abruptly died|TerminatedWorkerError",
        example="RuntimeError: DataLoader worker (pid(s) 4) exited unexpectedly",
    ),
    Row(
        "Ray's worker or actor is gone",
        Role.AFTERMATH,
        r"(?:RayActor|ActorDied|ActorUnavailable|WorkerCrashed|OwnerDied)Error|A worker died or was killed",
        example="ray.exceptions.ActorDiedError: The actor died unexpectedly",
    ),
    Row(
        "a pointer to the real error",
        Role.ANNOUNCEMENT,
        r"(?i:(?:see|check)(?: the)? (?:stack ?trace |traceback )?(?:\(?above\)? )?(?:for )?(?:the )?"
        r"(?:root|actual) cause)|EngineDeadError|(?:EngineCore|WorkerProc) (?:failed to start|encountered|hit an)",
        example="RuntimeError: Engine core initialization failed. See root cause above.",
    ),
    Row(
        "a child process failed",
        Role.ANNOUNCEMENT,
        r"ChildFailedError|ProcessExitedException|CalledProcessError|TuneError: .{0,3}Trials did not complete"
        r"|(?i:: (?:error (?:running|executing) command|command failed)\.?$)|returned non-zero exit status",
        example="torch.distributed.elastic.multiprocessing.errors.ChildFailedError",
    ),
    Row(
        "a command's exit status",
        Role.ANNOUNCEMENT,
        r"^(?!.*(?:CUDA|cuda|NCCL|cuDNN|TRT)).{0,2000}(?:exited|failed|errored out) with "
        r"(?:exit |return |non-zero (?:exit )?)(?:code|status):? -?\d++\W*+(?:$|python|/|[A-Z]:)",
        example="error: command '/usr/bin/gcc' failed with exit code 1",
    ),
    Row(
        "an extension's build failed",
        Role.ANNOUNCEMENT,
        r"Error compiling objects for extension|Error building extension '[^']*+'(?:$|: \[\d)|CppCompileError",
        example="RuntimeError: Error compiling objects for extension",
    ),
    Row(
        "pip's build failed",
        Role.ANNOUNCEMENT,
        r"subprocess-exited-with-error|Command errored out|Failed (?:building (?:wheel|editable)|cleaning build)"
        r"|(?:Could not|Failed to) build (?:installable )?wheels|metadata-generation-failed|legacy-install-failure"
        r"|failed-wheel-build|Failed to build [`']|The build backend returned an error|\bexited with \d++$",
        example="error: subprocess-exited-with-error",
    ),
    Row(
        "the linker's or compiler's driver failed",
        Role.ANNOUNCEMENT,
        r"ld returned \d exit status|linker command failed|\d++ errors? (?:detected in the compilation|generated)",
        example="error: ld returned 1 exit status",
    ),
    Row("the program was told to end", Role.EXIT, r"SystemExit|SignalException", example="SystemExit: 2"),
    Row(
        "a temporary file cannot be removed",
        Role.NOISE,
        r"(?:Device or resource busy|Directory not empty): '[^']*(?:\.nfs|pymp-)",
        example="OSError: [Errno 16] Device or resource busy: '.nfs0000000001'",
    ),
    Row(
        "the interpreter is shutting down",
        Role.NOISE,
        r"interpreter shutdown|Python is likely shutting down",
        example="RuntimeError: cannot schedule new futures after interpreter shutdown",
    ),
    Row(
        "pip installed it all the same",
        Role.HARMLESS,
        r"dependency resolver does not currently|^Ignored the following|which is incompatible\.$|^After October 2020",
        example="pip's dependency resolver does not currently take into account all the packages",
    ),
    Row(
        "TensorFlow's start-up",
        Role.HARMLESS,
        r"Unable to register cu\w++ factory|failed call to cuInit",
        example="Unable to register cuFFT factory: Attempting to register factory",
    ),
    Row(
        "the loader ignores a library",
        Role.HARMLESS,
        r"cannot be preloaded",
        example="ld.so: object 'libtcmalloc.so' from LD_PRELOAD cannot be preloaded",
    ),
)
