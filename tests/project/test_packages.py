"""scripts/packages.sh and the Makefile on other systems, which are mocks on an empty PATH."""

import re
import shutil

import pytest

from support import ROOT, run

SCRIPT = ROOT / "scripts" / "packages.sh"
PURPOSES = re.findall(r"^    ([a-z0-9-]+)\)$", SCRIPT.read_text(), re.MULTILINE)


@pytest.fixture
def system(tmp_path):
    """Gives the environment of a machine that has only these programs, which log their calls."""

    def system(*programs, kernel="Linux", user=1000, **scripts):
        for name in ("sh", "cut", "tr", "env", "ls", "awk"):
            (tmp_path / name).symlink_to(shutil.which(name))
        machine = "arm64" if kernel == "Darwin" else "x86_64"
        mocks = {name: f'echo "{name} $*" >>{tmp_path}/calls' for name in programs}
        mocks["uname"] = f"case $1 in -s) echo {kernel};; *) echo {machine};; esac"
        for name, text in (mocks | {"id": f"echo {user}"} | scripts).items():
            (tmp_path / name).write_text(f"#!/bin/sh\n{text}\n")
            (tmp_path / name).chmod(0o755)
        (tmp_path / "calls").touch()
        return {"PATH": str(tmp_path)}

    return system


def advice(environment, *purposes):
    done = run(SCRIPT, *purposes, ok=False, env=environment)
    assert (done.returncode, done.stdout) == (1, "")
    return [line.strip() for line in done.stderr.splitlines()]


@pytest.mark.parametrize(
    ("manager", "kernel", "commands"),
    [
        (
            "dnf",
            "Linux",
            [
                "sudo dnf install gcc-c++ cmake ninja-build python3 json-devel binutils "
                "gmp-devel gmp-c++ pugixml-devel python3-devel nasm"
            ],
        ),
        (
            "pacman",
            "Linux",
            [
                "sudo pacman -S --needed gcc cmake ninja python nlohmann-json binutils gmp "
                "pugixml nasm"
            ],
        ),
        (
            "brew",
            "Darwin",
            ["xcode-select --install", "brew install cmake ninja python nlohmann-json gmp pugixml"],
        ),
    ],
)
def test_each_system_gets_its_own_names(system, tmp_path, manager, kernel, commands):
    assert advice(system(manager, "sudo", kernel=kernel), "prove", "build")[1:] == commands
    assert (tmp_path / "calls").read_text() == ""


def test_only_what_is_missing_is_named(system):
    compiler = {"c++": "read -r line; case $line in *capstone*|*Zydis*) exit 1;; esac"}
    environment = system("dnf", "cmake", "ninja", "python3", "objdump", user=0, **compiler)
    assert advice(environment, "prove-binary")[1:] == ["dnf install lld capstone-devel zydis-devel"]


def test_nothing_missing_says_nothing(system):
    environment = system("c++", "cmake", "ninja", "python3", "gp", "git", kernel="Darwin")
    done = run(SCRIPT, "prove", "build", "test", env=environment)
    assert done.stdout + done.stderr == ""


def test_what_macos_cannot_do(system):
    environment = system("c++", "cmake", "ninja", "python3", "apt-get", kernel="Darwin")
    lines = advice(environment, "emulate", "lint")
    assert lines[1] == "brew install llvm@19" and lines[2].endswith("Debian calls: qemu-user")
    assert "-19" in lines[3] and "https://brew.sh" in lines[4]
    assert advice(environment, "prove-binary") == ["make prove-binary needs Linux."]


def test_debian_installs(system, tmp_path):
    environment = system("apt-get", "dnf", "c++", "cmake", "python3", sudo='"$@"')
    assert run(SCRIPT, "prove", env=environment).stdout == "Installing: ninja-build binutils\n"
    calls = re.findall("apt-get .*", (tmp_path / "calls").read_text())
    assert calls[0].startswith("apt-get update") and calls[1].endswith(" ninja-build binutils")


def test_debian_without_sudo_has_a_name_for_everything(system, tmp_path):
    """A package that the table of names lacks would come on a further line."""
    _, command = advice(system("apt-get"), *PURPOSES)
    table = re.search(r"names='\n(.*?)\n'", SCRIPT.read_text(), re.DOTALL)[1]
    rows = [line.split() for line in table.splitlines()]
    assert {len(row) for row in rows} == {4}
    assert sorted(command.split()) == sorted(["apt-get", "install", *(row[0] for row in rows)])
    assert (tmp_path / "calls").read_text() == ""


def test_an_unknown_system_gets_debians_names(system):
    assert advice(system("c++", "cmake", "python3"), "build")[1] == "ninja-build nasm"


def test_the_makefile_on_macos(system):
    environment = system(kernel="Darwin", getconf="echo 7", brew="echo /opt/homebrew")
    make = [shutil.which("make"), "--no-print-directory", "-C", ROOT]
    show = "show:\n\t@echo $$CMAKE_BUILD_PARALLEL_LEVEL $$CPLUS_INCLUDE_PATH $$LIBRARY_PATH"
    done = run(*make, "-f", "Makefile", "-f", "-", "show", input=show, env=environment)
    assert done.stdout == "7 /opt/homebrew/include /opt/homebrew/lib\n"
    assert "nproc" not in done.stderr

    commands = run(*make, "--dry-run", "test", env=environment).stdout
    tests = re.findall(r"\btests/\S+", commands.splitlines()[-1])
    assert "test-programs" not in commands and "tests/arithmetic/test_vectors.py" in tests
    assert [test for test in tests if not (ROOT / test).exists()] == []
