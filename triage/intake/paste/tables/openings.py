"""The lines that open an error other than a Python exception. Without a `message` group, the line is the message."""

from dataclasses import dataclass
from enum import IntEnum

from triage.intake.paste.grammar import EXCEPTION
from triage.intake.paste.tables.roles import DEADLY, Role
from triage.intake.patterns import Row, Table


class Kind(IntEnum):
    """How an error was printed. The higher the value, the surer it is that the line is the real error."""

    WARNING = 1
    UNLABELLED = 2
    CRASH = 3
    LOGGED = 4
    NATIVE = 5
    EXCEPTION = 6


@dataclass(frozen=True)
class Printed:
    kind: Kind
    role: Role | None = None
    """None if the message's words decide."""


_EXCEPTION, _NATIVE, _LOGGED = Printed(Kind.EXCEPTION), Printed(Kind.NATIVE), Printed(Kind.LOGGED)
_WARNING, _UNLABELLED = Printed(Kind.WARNING), Printed(Kind.UNLABELLED)
_LIMIT, _CRASH = Printed(Kind.CRASH, Role.LIMIT), Printed(Kind.CRASH, Role.CRASH)
_BUILD, _INTERRUPT = Printed(Kind.LOGGED, Role.BUILD), Printed(Kind.WARNING, Role.INTERRUPT)
_ANNOUNCEMENT, _EXIT = Printed(Kind.LOGGED, Role.ANNOUNCEMENT), Printed(Kind.CRASH, Role.EXIT)
_ABORT = Printed(Kind.CRASH, Role.ANNOUNCEMENT)

_AFTER_A_SHELLS_PREFIX = r"^(?:.{0,120}?(?:[:\d-] ++|::\S++ |\.\.\. ?))??"
_STATUS = (
    r"(?:failed \(exitcode:|exits with return code =|exitcode +:|(?i:exit(?:ed with)?(?: exit)? (?:code|status):?))"
)

_LIBRARIES = (
    Row(
        "the ONNX exporter's summary",
        _EXCEPTION,
        r"^<class '(?P<type>[\w.]{1,200}+)'>: (?P<message>.*)",
        example="<class 'ValueError'>: no function",
    ),
    Row("an uncaught C++ exception", _NATIVE, r"^what\(\):\s*+(?P<message>.*)", example="what():  no field"),
    Row(
        "TensorRT's, ONNX Runtime's or c10's logger",
        _NATIVE,
        r"^.{0,80}?(?:\[E\](?: \[TRT\])?|\[TensorRT\] (?:INTERNAL )?ERROR:|\[E[:\d ][^\]]{5,300}\])(?P<message>.*)",
        example="[TRT] [E] bad magic",
    ),
    Row(
        "a failed check",
        _NATIVE,
        r"^.{0,600}?(?P<message>(?:\[ONNXRuntimeError\] :|Check failed:|Assertion [`'].{1,300} failed).*)",
        example="Check failed: n.defined()",
    ),
    Row(
        "TensorRT without its logger's prefix",
        _NATIVE,
        r"^(?:ERROR: )?(?P<message>.{0,200}?(?:Error Code \d++:|Parameter check failed|Assertion failed:).*)",
        example="Error Code 4: Internal Error",
    ),
    Row(
        "TensorRT's ONNX parser",
        _NATIVE,
        r"^ERROR: (?P<message>\S{1,300} In function \w++:.*)",
        example="ERROR: importers.cpp:2 In function importPad:",
    ),
    Row("OpenMP", _NATIVE, r"^OMP: (?P<message>Error #\d++: .*)", example="OMP: Error #15: Initializing libiomp5"),
    Row(
        "ONNX Runtime's status, or a debugger's notice",
        _NATIVE,
        r"^.{0,300}?(?P<message>(?:Non-zero status code returned|Microsoft C\+\+ exception:).*)",
        example="Non-zero status code returned while running Add node.",
    ),
)

_INTERRUPTS = (
    Row("Ctrl-C in a terminal", _INTERRUPT, r"(?:^\^C|\^C$)(?!.*Error)", example="^C"),
    Row(
        "a program that caught Ctrl-C",
        _INTERRUPT,
        r"(?i)(?:detected|received|caught|got) (?:a )?(?:keyboard ?interrupt|ctrl.c|sigint)|^keyboard ?interrupt\b"
        r"|(?:interrupted|cancell?ed|stopped|aborted) by (?:the )?user|^Aborted!$|Exiting from training early"
        r"|\b(?:training|processing|run|execution) (?:was )?interrupted\W*+$",
        example="Detected KeyboardInterrupt, attempting graceful shutdown ...",
    ),
    Row(
        "a launcher passes Ctrl-C on",
        _INTERRUPT,
        r"Received (?:2|Signals\.SIGINT) death signal|(?:exit code|exit status) 130\b"
        r"|ninja: build stopped: interrupted",
        example="Received 2 death signal, shutting down workers",
    ),
    Row(
        "scancel",
        _INTERRUPT,
        r" CANCELLED AT \S++ (?:DUE to SIGNAL \w++ )?\*\*\*",
        example="slurmstepd: error: *** JOB 7 ON node01 CANCELLED AT 2024-02-03T04:05:06 ***",
    ),
    Row("bkill", _INTERRUPT, r"^TERM_OWNER: ", example="TERM_OWNER: job killed by owner."),
)

_DEATHS = (
    Row(
        "Slurm's time limit, preemption or failed node",
        _LIMIT,
        r" CANCELLED AT \S++,? DUE TO ",
        example="slurmstepd: error: *** JOB 7 ON node01 CANCELLED AT 2024-02-03T04:05:06 DUE TO TIME LIMIT ***",
    ),
    Row(
        "Slurm's memory limit",
        _LIMIT,
        r"Detected \d++ oom[_-]kill event|[Ee]xceeded (?:job |step )?memory limit|: tasks? [\d,-]++: Out Of Memory"
        r"|^State: (?:OUT_OF_MEMORY|TIMEOUT)",
        example="slurmstepd: error: Detected 1 oom_kill event in StepId=7.batch.",
    ),
    Row("PBS's limits", _LIMIT, r"PBS: job killed: ", example="=>> PBS: job killed: walltime 61 exceeded limit 60"),
    Row("LSF's limits", _LIMIT, r"^TERM_[A-Z_]++: job killed", example="TERM_MEMLIMIT: job killed after reaching"),
    Row("a container's memory limit", _LIMIT, r"\bOOMKilled\b(?!\W++false)", example="Reason:       OOMKilled"),
    Row(
        "Linux's OOM killer",
        _LIMIT,
        r"[Oo]ut of memory: Kill(?:ed)? process",
        example="Out of memory: Killed process 4410 (python)",
    ),
    Row(
        "a notebook's kernel",
        _CRASH,
        r"(?i)^.{0,60}(?:kernel crashed|kernel (?:for \S++ )?appears to have died|session crashed"
        r"|kernel died|notebook tried to allocate more memory|KernelRestarter: restarting kernel"
        r"|aka\.ms/vscodeJupyterKernelCrash)",
        example="The Kernel crashed while executing code in the current cell or a previous cell.",
    ),
    Row(
        "faulthandler",
        _CRASH,
        r"(?P<message>(?:Fatal Python error: (?!Aborted)|Windows fatal exception: ).*)",
        example="Fatal Python error: Segmentation fault",
    ),
    Row(
        "a shell names the signal",
        _CRASH,
        rf"{_AFTER_A_SHELLS_PREFIX}(?P<message>(?:Segmentation fault|segmentation fault|Illegal instruction|Bus error"
        r"|Floating point exception|Killed(?=$|: \d| \(core|  )|(?<=zsh: )killed).*)",
        example="run.sh: line 3:  4242 Killed   python train.py",
    ),
    Row(
        "a debugger or MPI names the signal",
        _CRASH,
        r"^.{0,120}(?:received signal SIG(?!INT|TERM|USR)|action of signal |exited on signal (?!15|2\b)"
        r"|Caught signal (?:11|7)\b|SIG(?:SEGV|BUS|FPE|ILL) received at)",
        example='Thread 1 "python" received signal SIGSEGV, Segmentation fault.',
    ),
    Row(
        "MPI ends the job",
        _CRASH,
        r"\*\*\* MPI_ERRORS_ARE_FATAL|^MPI_ABORT was invoked|application called MPI_Abort",
        example="MPI_ABORT was invoked on rank 1 in communicator MPI_COMM_WORLD",
    ),
    Row(
        "a launcher names the signal",
        _CRASH,
        rf"^(?!exitcode +: -9).{{0,2000}}{_STATUS} {DEADLY}|^traceback : Signal \d++ \({DEADLY}",
        example="failed (exitcode: -9) local_rank: 0 (pid: 7) of binary: /opt/env/bin/python",
    ),
    Row(
        "an abort, or an order to end",
        _ABORT,
        rf"{_AFTER_A_SHELLS_PREFIX}"
        r"(?P<message>(?:Fatal Python error: Aborted|(?:Aborted|Terminated)(?=$|: \d| \(core|  )).*)",
        example="Aborted (core dumped)",
    ),
)

_LAUNCHERS = (
    Row(
        "torchrun's or DeepSpeed's child failed",
        _ANNOUNCEMENT,
        r"(?:failed \(exitcode:|exits with return code =) -?[1-9]",
        example="failed (exitcode: 1) local_rank: 0 (pid: 7) of binary: /opt/env/bin/python",
    ),
    Row(
        "Ray's or vLLM's worker died",
        Printed(Kind.LOGGED, Role.AFTERMATH),
        r"^.{0,120}(?:A worker died or was killed|(?:Engine core|Worker) proc \S++ died unexpectedly)",
        example="(raylet) A worker died or was killed while executing a task",
    ),
    Row(
        "make, ninja, CMake or uv gives up",
        _ANNOUNCEMENT,
        r"^(?:g?make(?:\[\d++\])?: \*\*\* \[|ninja: build stopped: sub|-- Configuring incomplete"
        r"|(?:x )?Failed to build `)",
        example="make[2]: *** [Makefile:91: all] Error 2",
    ),
    Row(
        "pytest's summary",
        Printed(Kind.LOGGED, Role.EXIT),
        r"^(?:FAILED|ERROR) \S{1,400}\.py(?:::\S|$| - )|^=++ .{0,80}\b\d++ (?:failed|errors?)\b.{0,80} in [\d.]++s",
        example="FAILED test_net.py::test_shapes - RuntimeError: The size of t...",
    ),
    Row(
        "unittest's heading or summary",
        Printed(Kind.LOGGED, Role.EXIT),
        r"^(?:ERROR|FAIL): test\w*+ \(|^FAILED \((?:errors|failures)=",
        example="FAILED (errors=1)",
    ),
    Row(
        "Hydra's last line after a failure",
        _EXIT,
        r"^Set the environment variable HYDRA_FULL_ERROR",
        example="Set the environment variable HYDRA_FULL_ERROR=1 for a complete stack trace.",
    ),
    Row(
        "an exit status",
        _EXIT,
        r"(?:Process (?:finished|completed) with exit code|[Ee]xited with (?:exit )?code"
        r"|did not complete successfully: exit code:|returned a non-zero code:|^State: FAILED \(exit code) -?[1-9]",
        example="srun: error: node01: task 0: Exited with exit code 1",
    ),
)

_BUILDS = (
    Row(
        "gcc, clang, nvcc or MSVC",
        _BUILD,
        r"^(?![^\n]{0,300}\bMSB\d)[^\n\"']{1,400}?(?:\.\w{1,4}|/\w++)(?:(?::\d++){1,2}|\(\d++(?:,\d++)?\) ?)"
        r"(?:: error|: fatal error|: catastrophic error)(?: [A-Z]{1,4}\d++| #[\w-]++)? ?: ",
        example='grid.cu(31): error: identifier "side" is undefined',
    ),
    Row(
        "a compiler's driver",
        _BUILD,
        r"^(?:\S{0,200}/)?(?:gcc|g\+\+|c\+\+|cc|cc1\w*+|clang\+{0,2}|[\w-]++-g(?:cc|\+\+))(?:: error|: fatal error): "
        r"(?!linker command)",
        example="gcc: error: unrecognized command-line option '-mavx9'",
    ),
    Row(
        "CUDA's tools",
        _BUILD,
        r"^(?:nvcc |ptxas |nvlink )(?:fatal|error) ++: .",
        example="nvcc fatal   : Unknown option '-q'",
    ),
    Row(
        "a linker",
        _BUILD,
        r"^.{1,400}(?:: undefined reference to |: multiple definition of |ld: cannot find |error LNK\d++: )",
        example="main.cpp:(.text+0x1c): undefined reference to `count(int)'",
    ),
    Row("CMake", _BUILD, r"^CMake Error(?: at | in |: )", example="CMake Error at CMakeLists.txt:5 (find_package):"),
    Row(
        "pip's resolver",
        _BUILD,
        r"^ERROR: (?P<message>(?:Could not find a version|Cannot install \S).*)",
        example="ERROR: Could not find a version that satisfies the requirement plum",
    ),
    Row(
        "uv's resolver",
        _BUILD,
        r"^(?:x |error: )?(?P<message>No solution found when resolving.*)",
        example="error: No solution found when resolving dependencies",
    ),
)

_LOGGERS = (
    # YOLO's exporter prints what it caught, without the type.
    Row(
        "YOLO's exporter",
        _LOGGED,
        r"^.{0,60}?: (?P<type>export failure)[^:]{0,20}+: ?(?P<message>.*)",
        example="ONNX: export failure 1.2s: no size",
    ),
    Row(
        "an exception's repr",
        _LOGGED,
        rf"^(?:(?!raise )[^(]{{0,200}}? )?(?P<type>{EXCEPTION})\([\"'](?P<message>.*?)[\"'],?\)$",
        example="Trial 3 failed: ValueError('no samples')",
    ),
    Row(
        "ComfyUI",
        _LOGGED,
        r"^!!! Exception during processing ?!!! (?P<message>.+)",
        example="!!! Exception during processing !!! no samples",
    ),
    Row(
        "a logger's level",
        _LOGGED,
        r"^.{0,200}?(?:\b(?:ERROR|FATAL|CRITICAL|FAIL(?= \w++=))\b\]?|\[error\]|NCCL WARN)"
        r"[ :|-]++(?P<message>(?!.{0,100}\d%\|)[^\s=].*)",
        example="ERROR: the input has no shape",
    ),
    Row(
        "a tool's error, but not a metric's",
        _LOGGED,
        r"^.{0,200}?\b(?P<message>(?:fatal )?(?:Error|error)(?: [A-Z]{1,4}\d++)?: ++"
        r"(?!(?:[\d.e-]++|nan|inf)(?:\W|$)|tensor\(|None\b|\[?[\d.]++[\s\]]).+)",
        example="fit.py: error: unrecognized arguments: --lr",
    ),
    Row(
        "a sentence that starts with the word",
        _LOGGED,
        r"^(?:Error (?:in|while|occurred|loading) |Fatal error|\S{1,200}: can't open file ).",
        example="Error while loading the weights",
    ),
    Row(
        "a shell cannot run a command",
        _LOGGED,
        r"^\S{0,300}(?:sh|script): (?:line \d++: |\d++: )?(?!warning).{1,300}"
        r"(?:: command not found|: not found|: No such file or directory|: Permission denied)$",
        example="/bin/bash: line 1: trtexec: command not found",
    ),
    Row(
        "a tool misses its file",
        _LOGGED,
        r"^(?:tar(?: \(child\))?|unzip|gzip|cp|mv|cat): .{0,300}(?:No such file or directory|cannot find)",
        example="tar: weights.tar.gz: Cannot open: No such file or directory",
    ),
    Row("git", _LOGGED, r"^fatal: (?!destination path|[Nn]ot a git repo)\w", example="fatal: repository not found"),
    Row(
        "transformers' or accelerate's warning, which has no level",
        _WARNING,
        r"^(?:Some weights of \w++ were not init|Some parameters are on the meta|Hardware accelerator e\.g\. GPU)",
        example="Some parameters are on the meta device",
    ),
    Row(
        "a logger's warning",
        _WARNING,
        r"^.{0,80}?(?:\bWARNING\b\]?|\bWarning:|\[W\](?: \[TRT\])?|\[W[:\d ][^\]]{5,300}\])[ :|-]*+(?P<message>\S.*)",
        example="WARNING: pip is old",
    ),
)

_WITHOUT_A_LABEL = (
    Row(
        "a type without its colon",
        _UNLABELLED,
        rf"^(?!Exception in thread)(?P<type>{EXCEPTION}) (?P<message>(?:when|while|during|in|on|at) .+)",
        example="RuntimeError while loading batch 4",
    ),
    Row(
        "a message with its place in C++",
        _UNLABELLED,
        r"^[A-Za-z].{10,600}? at \S{1,300}\.(?:cu|cuh|cpp|cc|c|h):\d++$",
        example="the kernel is absent at /src/relu.cu:29",
    ),
    Row(
        "a complaint's first word",
        _UNLABELLED,
        r"^(?i:Expected|Unexpected|Unknown|Unsupported|Missing|Invalid|Cannot|Can't|Could not"
        r"|Couldn't|Failed to|Unable to) ",
        example="Expected a tensor",
    ),
    Row(
        "a complaint's verb",
        _UNLABELLED,
        r"^.{0,200}?\b(?:cannot be|(?:is|are) not (?:supported|defined|implemented)|has no attribute"
        r"|failed (?:to|with)|fail(?:ed|ure)(?=[^:]{0,20}: \D)"
        r"|undefined (?:value|symbol|reference)|No module named|No such file|not found|mismatch)\b",
        example="mat1 and mat2 shapes cannot be multiplied",
    ),
)

# A Python warning is one, whatever errors its text speaks of.
_PYTHON_WARNING = Row(
    "a Python warning",
    _WARNING,
    r"^(?:.{0,400}?:\d++: )?(?P<type>[A-Z]\w{1,60}Warning): (?!Detected KeyboardInterrupt)(?P<message>.*)",
    example="train.py:3: UserWarning: slow path",
)

OPENINGS = Table(
    *_LIBRARIES, _PYTHON_WARNING, *_INTERRUPTS, *_DEATHS, *_LAUNCHERS, *_BUILDS, *_LOGGERS, *_WITHOUT_A_LABEL
)
