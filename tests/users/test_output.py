"""Where reports go, and the exit status when something cannot be written."""

import fcntl
import json
import os
import resource
import subprocess
import sys
import time
from pathlib import Path

import pytest

import dodeca
from support import ROOT, run

c = dodeca.Curve("bn256")
P, Q = bytes(c.g1).hex(), bytes(c.g2).hex()
DODECA = [sys.executable, "-m", "dodeca"]
CHECK, NOTHING = ["check", "--curve", "bn256"], "00" * 192
QUICK = ["bench", "--curve", "bn256", "--backend", c.backend, "--rounds", "1"]
REPORT = "new " * 500

SAVE_IN_PYTHON = """
import sys
from dodeca.commands.saving import save, writable
try:
    save(writable(sys.argv[1]), sys.argv[2].encode())
except ValueError as error:
    sys.exit(print(error, file=sys.stderr) or 2)
"""
SAVE_IN_CPP = """
#include "src/programs/save_report.hpp"
int main(int, char** argv) { return dodeca::saving::save("test", argv[1], argv[2]) ? 0 : 2; }
"""


@pytest.fixture(scope="module", params=["dodeca", "dodeca-bench and dodeca-check"])
def saver(request, tmp_path_factory):
    if request.param == "dodeca":
        return [sys.executable, "-c", SAVE_IN_PYTHON]
    program = tmp_path_factory.mktemp("saver") / "save"
    run("c++", "-std=c++20", "-I", ROOT, "-xc++", "-", "-o", program, input=SAVE_IN_CPP)
    return [program]


@pytest.fixture
def save(saver, tmp_path):
    """Saves REPORT under a name, with a shell's redirections."""

    def save(words, **options):
        line = f'"$@" {words} "{REPORT}"'
        return run("sh", "-c", line, "sh", *saver, cwd=tmp_path, **options)

    return save


@pytest.mark.parametrize(
    "words",
    ["/dev/stdout >>log", "/dev/stderr 2>>log", "/dev/fd/7 7>>log", "link >>log", "log >>log"],
)
def test_a_log_keeps_what_it_held(save, tmp_path, words):
    (tmp_path / "log").write_text("earlier\n")
    (tmp_path / "link").symlink_to("/dev/stdout")
    save(words)
    assert (tmp_path / "log").read_text() == "earlier\n" + REPORT


@pytest.mark.parametrize("has_other_name", [False, True])
@pytest.mark.parametrize("old", ["short", "long" * 5000], ids=len)
def test_a_file_keeps_its_mode_owner_and_names(save, tmp_path, old, has_other_name):
    file, other = tmp_path / "file", tmp_path / "other"
    file.write_text(old)
    file.chmod(0o604)
    if os.geteuid() == 0:
        os.chown(file, 1234, 5678)
    (other.hardlink_to if has_other_name else other.symlink_to)(file)
    before = file.stat()
    save("other")
    after = file.stat()
    assert file.read_text() == other.read_text() == REPORT
    assert (after.st_mode, after.st_uid, after.st_gid) == (
        before.st_mode,
        before.st_uid,
        before.st_gid,
    )
    assert sorted(tmp_path.iterdir()) == [file, other]


@pytest.mark.parametrize("names", [[], ["file"], ["file", "other"]], ids=len)
def test_a_full_disk_leaves_all_as_it_was(saver, tmp_path, names):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    for name in names[:1]:
        (tmp_path / name).write_text("old")
    for name in names[1:]:
        (tmp_path / name).hardlink_to(tmp_path / "file")
    options = {"preexec_fn": limit, "restore_signals": False, "cwd": tmp_path, "ok": False}
    result = run(*saver, "file", REPORT, **options)
    assert result.returncode == 2 and "cannot write file: File too large" in result.stderr
    assert {p.name: p.read_text() for p in tmp_path.iterdir()} == dict.fromkeys(names, "old")


def test_a_pipe_is_written_through(save, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with os.fdopen(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)) as reader:
        save("pipe")
        assert reader.read() == save("/dev/stdout").stdout == REPORT


def test_another_process_keeps_its_log(save, tmp_path):
    with (tmp_path / "log").open("a") as log:
        print("earlier", file=log, flush=True)
        save(f"/proc/{os.getpid()}/fd/{log.fileno()}")
    assert (tmp_path / "log").read_text() == "earlier\n" + REPORT


def test_bench_appends_its_json_and_tables_to_a_log(tmp_path):
    log = tmp_path / "log"
    log.write_text("earlier\n")
    with log.open("a") as stream:
        subprocess.run([*DODECA, *QUICK, "--json", "/dev/stdout"], stdout=stream, check=True)
    first, rest = log.read_text().split("\n", 1)
    report, end = json.JSONDecoder().raw_decode(rest)
    assert (first, report["rounds"]) == ("earlier", 1) and "microseconds" in rest[end:]


@pytest.mark.parametrize("option", ["--json", "--plot"])
@pytest.mark.parametrize(
    ("target", "message"), [("b.svg", "levels of symbolic links"), ("none/b", "no directory")]
)
def test_a_link_that_leads_nowhere(refusal, option, target, message):
    Path("b.svg").symlink_to(target)
    assert message in refusal(*QUICK, option, "b.svg")


@pytest.mark.parametrize("sink", ["Broken pipe", "No space left on device"])
@pytest.mark.parametrize(
    "arguments", [[*CHECK, NOTHING], [*CHECK, P, Q], ["info"], ["--help"]], ids=lambda a: a[-1][:6]
)
def test_lost_output_is_no_verdict(sink, arguments):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as pipe, Path("/dev/full").open("w") as full:
        stdout = pipe if sink == "Broken pipe" else full
        result = subprocess.run(
            DODECA + arguments, stdout=stdout, stderr=subprocess.PIPE, text=True
        )
    assert (result.returncode, result.stderr) == (
        2,
        f"dodeca: cannot write standard output: {sink}\n",
    )


@pytest.mark.parametrize("redirection", ["2>/dev/full", "2>&-"])
def test_a_lost_message_keeps_its_status(redirection, tmp_path):
    line = f'"$@" check --curve bn256 missing.hex {redirection}'
    result = run("sh", "-c", line, "sh", *DODECA, cwd=tmp_path, ok=False)
    assert (result.returncode, result.stdout) == (2, "")


def test_output_waits_for_room_in_a_pipe_that_does_not_block():
    reader, writer = os.pipe2(os.O_NONBLOCK)
    filling = bytes(fcntl.fcntl(writer, fcntl.F_GETPIPE_SZ))
    assert os.write(writer, filling) == len(filling)
    with subprocess.Popen([*DODECA, *CHECK, NOTHING], stdout=writer) as process:
        os.close(writer)
        time.sleep(1)
        os.set_blocking(reader, True)
        with os.fdopen(reader, "rb") as stream:
            assert stream.read() == filling + b"valid\n"
    assert process.returncode == 0
