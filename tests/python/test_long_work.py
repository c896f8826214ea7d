"""Tests that other threads run during a long call, and that Ctrl-C interrupts it.

None of these calls would finish by itself before the timeout.
"""

import select
import signal
import subprocess
import sys

import pytest

SCRIPT = """
import os, pyarrow, random, string, threading, time, untwist
noise = "".join(random.Random(1).choices(string.ascii_lowercase, k=300))
slow = dict(match="(a+)+b")

def speak():
    time.sleep(0.3)
    print("another thread runs", flush=True)

threading.Thread(target=speak).start()
try:
    {call}
except KeyboardInterrupt:
    print("interrupted", untwist.decode("nop", "rot13"), os.listdir(), flush=True)
os._exit(0)  # A file that is still open would wait to be flushed.
"""


@pytest.mark.parametrize(
    "call",
    [
        "untwist.crack(noise, 'playfair', effort=10**6)",
        "untwist.crack([noise] * 10**5)",
        "untwist.decode(['a' * 19 + '!b'] * 10**6, 'rot13', **slow)",
        "untwist.decode(pyarrow.repeat('a' * 19 + '!b', 10**6), 'rot13', **slow)",
        "os.mkfifo('pipe'); untwist.decode_files('pipe', 'rot13', output='out')",
        "os.mkfifo('pipe'); untwist.decode_files(os.__file__, 'rot13', output='pipe')",
        "full = open(os.pipe()[1], 'wb'); untwist.decode_files([os.__file__] * 99, 'rot13', output=full)",
    ],
)
def test_ctrl_c(call, tmp_path):
    command = [sys.executable, "-c", SCRIPT.format(call=call)]
    child = subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True, preexec_fn=heed_ctrl_c)
    with child:
        try:
            assert select.select([child.stdout], [], [], 60)[0]
            assert child.stdout.readline() == "another thread runs\n"
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=60)[0] in ("interrupted abc []\n", "interrupted abc ['pipe']\n")
        finally:
            child.kill()


@pytest.mark.parametrize("call", ["decode(['abc'] * 1000, 'rot13')", "decode_files(os.__file__, 'rot13')"])
def test_the_interpreter_exits_while_a_daemon_is_at_work(call):
    script = f"""
import os, threading, time, untwist
def work():
    while True:
        untwist.{call}
threading.Thread(target=work, daemon=True).start()
time.sleep(0.2)
"""
    assert subprocess.run([sys.executable, "-c", script], timeout=60).returncode == 0


def heed_ctrl_c():
    """Restores the default action of SIGINT, which a background job inherits as ignored."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
