import json
import sys


def python(cli, program, *flags):
    return cli("run", *flags, "--", sys.executable, "-c", program, stdin=b"typed")


def test_success_passes_through_untouched(cli):
    done = python(cli, "import sys; print(input()); print('ValueError: logged', file=sys.stderr)")
    assert (done.returncode, done.stdout, done.stderr) == (0, "typed\n", "ValueError: logged\n")


def test_a_failure_is_diagnosed_after_much_output(cli):
    done = python(cli, "import torch; print('step\\n' * 1_000_000); torch.ones(2, requires_grad=True).backward()")
    assert (done.returncode, len(done.stdout)) == (1, 5_000_001)
    assert done.stderr.index("Traceback") < done.stderr.index("loss.mean().backward()")


def test_a_silent_failure_keeps_its_status(cli):
    done = python(cli, "raise SystemExit(7)")
    assert (done.returncode, "status 7" in done.stderr) == (7, True)


def test_a_signal_is_reported_as_a_shell_would(cli):
    done = python(cli, "import os; os.kill(os.getpid(), 9)", "--json")
    assert (done.returncode, json.loads(done.stderr)["error"]["message"][:6]) == (137, "Killed")


def test_a_missing_program_gets_one_line(cli):
    done = cli("run", "--", "no-such-program")
    assert (done.returncode, done.stderr) == (127, "triage: cannot run no-such-program: No such file or directory\n")


def test_an_error_in_the_middle_of_a_long_run_is_found(cli):
    program = """
import sys, threading, torch
def chatter(): sys.stderr.write("heartbeat from the loader\\n" * 200_000)
chatter()
threading.Timer(0.2, chatter).start()
torch.ones(2, requires_grad=True).backward()
"""
    done = python(cli, program, "--json")
    report = json.loads(done.stderr.splitlines()[-1])
    assert (report["ended"], report["outcome"], report["notices"]) == ("failed", "diagnosed", [])
    assert "scalar outputs" in report["error"]["message"]


def test_the_exit_status_outweighs_closing_words(cli):
    program = "import atexit; atexit.register(print, 'Training complete.'); print('ERROR: no shards'); exit(3)"
    report = json.loads(python(cli, program, "--json").stderr)
    assert (report["ended"], report["error"]["message"]) == ("failed", "no shards")


def test_the_last_words_of_sys_exit_are_the_error(cli):
    report = json.loads(python(cli, "exit('Too few plums in the basket')", "--json").stderr.splitlines()[-1])
    assert (report["error"]["message"], "paste" in report["question"]) == ("Too few plums in the basket", False)
