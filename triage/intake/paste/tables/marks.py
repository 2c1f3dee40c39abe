"""Lines that are no errors, but show where a run starts, that it goes on, or how it ends."""

from enum import Enum, auto

from triage.intake.patterns import Row, Table

MARKED_CHARS = 400
"""How much of a line these tables are given."""


class Mark(Enum):
    START = auto()
    """A launcher prints it once, before the program."""
    COMMAND = auto()
    STEP = auto()
    """The program is at work. `done` and `total` count, if the line does."""
    SERVING = auto()
    SUCCESS = auto()
    """Printed only by a run that reached its end."""
    CLOSING = auto()
    """Often a run's last words, but also printed along the way, or by a job's script after a failure."""
    STOPPED = auto()
    """A server shuts down in good order."""
    IGNORED = auto()
    """Python heads with it a traceback that does not stop the program."""
    TESTS = auto()
    BUILT = auto()
    """Names the `package` whose build failed."""
    FETCHED = auto()
    """Names the `package` that an installer is working on."""
    CELL = auto()
    """Names the `cell` of a notebook that is run next."""


_WORK = (
    r"(?:training|pre-?training|fine-?tuning|tuning|evaluation|testing|inference|optimi[sz]ation|experiments?|run"
    r"|pipeline|export|conversion|benchmark\w{0,3}|generation|processing|program|all \w{1,12}|all)"
)
_OVER = r"(?:completed?|finished|done|ended|over|succeeded|success(?:ful)?)"

MARKS = Table(
    Row("nohup", Mark.START, r"^nohup: ignoring input", example="nohup: ignoring input"),
    Row(
        "torchrun starts",
        Mark.START,
        r"Setting OMP_NUM_THREADS environment variable for each",
        example="Setting OMP_NUM_THREADS environment variable for each process to be 1 in default",
    ),
    Row(
        "accelerate starts",
        Mark.START,
        r"The following values were not passed to `?accelerate launch",
        example="The following values were not passed to `accelerate launch` and had defaults used instead:",
    ),
    Row("DeepSpeed starts", Mark.START, r"runner\.py:\d++:main\] cmd = ", example="[runner.py:607:main] cmd = python"),
    Row("Ray starts", Mark.START, r"Started a local Ray instance", example="-- Started a local Ray instance."),
    Row("vLLM starts", Mark.START, r"vLLM API server version", example="vLLM API server version 0.9.1"),
    Row("ComfyUI starts", Mark.START, r"\*\* ComfyUI startup time", example="** ComfyUI startup time: 2024-05-01"),
    Row("trtexec starts", Mark.START, r"^&&&& RUNNING", example="&&&& RUNNING TensorRT.trtexec"),
    Row("pytest starts", Mark.START, r"^=++ test session starts", example="==== test session starts ===="),
    Row(
        "a shell's prompt",
        Mark.COMMAND,
        r"^(?:\(\S{1,60}\) ?)?(?:\$ |\S{1,200}@\S{1,300}[$#] |(?:PS )?[A-Z]:\\[^>]{0,300}+> ?)[\w.]",
        example="(env) $ python train.py",
    ),
    Row(
        "pytest's failures",
        Mark.TESTS,
        r"^(?:=++ (?:FAILURES|ERRORS) =|_{3,}+ .*test.* _{3})",
        example="== FAILURES ==",
    ),
    Row("unittest's failures", Mark.TESTS, r"^(?:ERROR|FAIL): test\w*+ \(", example="ERROR: test_fit (tests.Net)"),
    Row("a tracker's summary", Mark.CLOSING, r"^wandb: (?: |Run history)", example="wandb:   train/loss 0.5"),
    Row(
        "a package's build failed",
        Mark.BUILT,
        r"(?:Failed building (?:wheel|editable) for |Failed to build [`']?(?!installable|wheel|one or|the\b)"
        r"|Error building extension '"
        r"|(?:Building (?:wheel|editable)|setup\.py install) for (?=.*(?:error|did not run)))"
        r"(?:git\+\S{1,300}/)?(?P<package>[A-Za-z][\w.-]{0,80}+)",
        example="Building wheel for plum (pyproject.toml) did not run successfully.",
    ),
    Row(
        "pip turns to a package",
        Mark.FETCHED,
        r"^(?:Collecting |Building wheel for )(?!git\+|https?:)(?P<package>[A-Za-z][\w.-]{0,80}+)",
        example="Collecting plum==1.2",
    ),
    Row("papermill turns to a cell", Mark.CELL, r"^Executing Cell (?P<cell>\d{1,6})-", example="Executing Cell 2---"),
    Row(
        "Python ignores an exception",
        Mark.IGNORED,
        r"Exception ignored (?:in|on|while)|Error in (?:atexit\._run_exitfuncs|sys\.excepthook)|--- Logging error ---"
        r"|^Error in callback .{0,300}\(for p\w++_(?:cell|execute)\)",
        example="Exception ignored in: <function Loader.__del__ at 0x7f0f>",
    ),
    Row(
        "Trainer's summary",
        Mark.SUCCESS,
        r"\b(?:train|eval|predict)_runtime\s++=|'train_runtime': ",
        example="{'train_runtime': 250.7}",
    ),
    Row(
        "Lightning stops by itself",
        Mark.SUCCESS,
        r"Trainer\.fit`? stopped: ",
        example="`Trainer.fit` stopped: `max_epochs=3` reached.",
    ),
    Row(
        "the tests passed",
        Mark.SUCCESS,
        r"^(?!.*(?:failed|error))(?:=++ )?\d++ passed\b.{0,80} in [\d.]++ ?s|^&&&& PASSED",
        example="==== 7 passed in 0.41s ====",
    ),
    Row(
        "an installer or build succeeded",
        Mark.SUCCESS,
        r"^Successfully (?:installed|tagged)|^Installed \d++ packages?|^Build succeeded|^\[100%\] Built target"
        r"|^# To activate this environment",
        example="Successfully installed plum-1.2",
    ),
    Row(
        "exit status 0",
        Mark.SUCCESS,
        r"(?<!CANCELLED \()(?<!TIMEOUT \()(?i:\bexit(?:ed with)?[ _]?(?:code|status)?[ :=]{1,3}0(?![\w.]))"
        r"|exits successfully|^Successfully completed\.$"
        r"|^State: COMPLETED|process to finish\.\.\. \(success\)",
        example="Process finished with exit code 0",
    ),
    Row(
        "the work is said to be over",
        Mark.SUCCESS,
        rf"(?i)^(?!.*(?:\b(?:not|until|when|once|after|if)\b|fail|error)).{{0,100}}?"
        rf"(?P<words>\b{_WORK}(?: (?:is|has|was|been|process|job|loop|successfully)){{0,3}} {_OVER}\b(?! request)"
        rf"|\b(?:finished|done|completed|end of) (?:with |the )?(?:train|fine-?tun|pre-?train|evaluat|testing|all\b)"
        r"|epochs completed in|early stopping(?: triggered| at|\W*+$))",
        example="Training complete.",
    ),
    Row(
        "a server is ready",
        Mark.SERVING,
        r"To see the GUI go to|^Starting server|Running on (?:local URL|http)|Uvicorn running on"
        r"|Application startup complete",
        example="To see the GUI go to: http://127.0.0.1:8188",
    ),
    Row(
        "a server stops",
        Mark.STOPPED,
        r"^Stopped server|Application shutdown complete|Finished server process|Keyboard interruption in main thread",
        example="INFO:     Application shutdown complete.",
    ),
    Row(
        "a progress bar",
        Mark.STEP,
        r"\d%\|(?:[^|]{0,400}+\| *+(?P<done>[\d.]++\w?)/(?P<total>[\d.]++\w?))?",
        example=" 10%|#  | 1/10 [00:01<00:09]",
    ),
    Row(
        "an epoch or a step",
        Mark.STEP,
        r"(?i)^.{0,200}?(?<![a-z-])(?<!job )(?<!\*\*\* )"
        r"(?:epoch|step|iter\w{0,6}+|batch|episode|round)\W{1,4}(?P<done>\d++)"
        r"(?:(?: ?/ ?| of )(?P<total>\d++))?",
        example="Epoch [3/10] accuracy 0.91",
    ),
    Row("a loss", Mark.STEP, r"(?i)^.{0,200}?loss\W{1,4}(?:tensor\()?\d", example="{'loss': 0.41}"),
    Row(
        "a request is served",
        Mark.STEP,
        r"HTTP/1\.[01]\" 200|^got prompt|Avg generation throughput",
        example='127.0.0.1 - "POST /v1/completions HTTP/1.1" 200 OK',
    ),
    Row(
        "a closing word",
        Mark.CLOSING,
        r"(?i)^(?!.*\b(?:load|download|initiali[sz]|request|startup|setup|prepar)).{0,100}?"
        r"\b(?:done|finished|completed?|success(?:ful(?:ly)?)?|goodbye|ended|passed)\b",
        example="Done.",
    ),
    Row(
        "the time that it all took",
        Mark.CLOSING,
        r"(?i)^.{0,100}?(?:(?:total|overall)(?: \w++){0,2} (?:run)?time|training (?:time|took)|elapsed|time taken"
        r"|\bend time|\bran for|prompt executed in|^real\s++\dm|run ?time:|execution time|job wall-clock time)",
        example="Total time: 61.2 s",
    ),
    Row(
        "final results",
        Mark.CLOSING,
        r"(?i)^.{0,100}?(?<![a-z])(?:final|best|test(?:ing)?|overall|average|mean)[ _/-](?:\w++[ _]){0,2}"
        r"(?:acc|loss|error|score|result|metric|f1|auc|map|ppl|perplexity|reward|psnr|[rm]\w?[as]e\b)",
        example="Test accuracy: 0.93",
    ),
    Row(
        "the results are saved",
        Mark.CLOSING,
        r"(?i)^(?!.*(?:checkpoint|ckpt|will be)).{0,100}?"
        r"(?:\bsaved\b|\b(?:results|predictions) .{0,20}(?:written|to)\b)",
        example="Saved model.pt",
    ),
    Row(
        "a tracker signs off",
        Mark.CLOSING,
        r"^wandb: (?:Run summary|Find logs at|Synced \d)",
        example="wandb: Find logs at: ./wandb/run-1/logs",
    ),
)

ONLY_ABOVE, ABOVE_OR_BELOW = True, False

# Lines beside a traceback that the program printed itself, and went on after.
BESIDE_A_TRACEBACK = Table(
    Row(
        "another thread or task fails",
        ONLY_ABOVE,
        r"Exception in (?:thread|callback|ASGI|user code)|exception was never retrieved",
        example="Exception in thread Thread-2 (watch):",
    ),
    Row(
        "the program goes on without it",
        ABOVE_OR_BELOW,
        r"(?i)\b(?:retry|retrying|skipp(?:ing|ed)|ignoring|fall(?:ing)? ?back|continuing|will be retried)\b",
        example="Could not read the sample, skipping it",
    ),
    Row(
        "a plug-in is left out",
        ABOVE_OR_BELOW,
        r"module for custom nodes|Error (?:loading script|calling|running \w++): ",
        example="Cannot import tiles module for custom nodes: no file",
    ),
)
