"""What cargo and go build, and the manual's way to install them. `make test-bindings` runs this.

Each of four builds has its own compiler or target: from a path, Clang for Rust and GCC for Go;
from Git, the portable backends for Rust and AArch64 for Go.
"""

import json
import os
import re
import shutil
from pathlib import Path

import pytest

from safety.stack import check_no_secret_is_left, uses_in
from support import CHECKER, ROOT, on_amd64, run, vector_lines

pytestmark = on_amd64

CURVES = ["alt_bn128", "bn256"]
URL = "https://example.org/dodeca.git"
"""The manual's. Git is told to read a local repository in its place, and to use no network."""


def blocks(page, language):
    text = (ROOT / "docs" / f"{page}.md").read_text("utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def library_of_cargo(_):
    command = ["cargo", "build", "--locked", "--all-features", "--message-format=json"]
    output = run(*command, "--all-targets", cwd=ROOT, env=os.environ | {"CXX": "clang++"}).stdout
    messages = map(json.loads, output.splitlines())
    [built] = [x for x in messages if "static=dodeca" in x.get("linked_libs", [])]
    return Path(built["out_dir"], "libdodeca.a")


def library_of_go(folder):
    [commands] = [block for block in blocks("go", "sh") if "libdodeca.a" in block]
    for name in ["go.mod", "go.sum"]:
        text = (ROOT / "tests/go" / name).read_text()
        (folder / name).write_text(text.replace("../..", json.dumps(str(ROOT))))
    run("sh", "-ec", commands, cwd=folder)
    return folder / "libdodeca.a"


@pytest.fixture(scope="module", params=[library_of_cargo, library_of_go])
def library(request, tmp_path_factory):
    return request.param(tmp_path_factory.mktemp("library"))


def backends_that_pass(library, folder, compiler, *emulator):
    program = folder / "vectors"
    inputs = ["-I", ROOT / "include", ROOT / "tests/c/vectors_test.c", library]
    run(compiler, "-static", "-Wl,--fatal-warnings", *inputs, "-pthread", "-o", program)
    lines = run(*emulator, program, input="".join(map(vector_lines, CURVES))).stdout.splitlines()
    backends = {line.split()[1] for line in lines}
    assert set(lines) == {f"{curve} {backend}" for curve in CURVES for backend in backends}
    return backends


def test_backends_are_chosen_at_run_time(library, tmp_path):
    oldest = backends_that_pass(library, tmp_path, "cc", "qemu-x86_64", "-cpu", "qemu64,-sse3")
    avx2 = backends_that_pass(library, tmp_path, "cc", "qemu-x86_64", "-cpu", "max,-avx512f")
    assert oldest == {"rns-portable", "mont-portable"}
    assert avx2 >= oldest | {"rns-avx2", "mont-adx"}
    assert backends_that_pass(library, tmp_path, "cc") >= oldest


def test_code_for_newer_cpus_is_not_shared(library):
    members = run("nm", "-P", "-C", library).stdout.split("]:\n")
    members = [text for text in members if re.search(r"tables::\w+avx\w+ [DR] ", text)]
    assert len(members) >= 2 * len(CURVES)
    assert [x for text in members for x in re.findall(r"^.* [TW] \w+ \w+$", text, re.M)] == []


def test_the_proof_of_machine_code(library):
    entries = ["alt_bn128/rns-avx512", "bn256/rns-avx2", "alt_bn128/mont-adx"]
    output = run(CHECKER / "dodeca-check-binary", "--backend", ",".join(entries), library).stdout
    assert output.count(" proved: ") == len(entries)


def test_no_secret_is_left_on_the_stack(library, tmp_path):
    """These builds inline otherwise than CMake's, so their frames differ."""
    sources = [ROOT / f"tests/c/{name}.c" for name in ["stack_test", "operations", "subject"]]
    (tmp_path / "tests").mkdir()
    link = [library, "-pthread", "-lm", "-o", tmp_path / "tests/dodeca-stack-test"]
    run("cc", "-O2", "-I", ROOT / "include", *sources, *link)
    check_no_secret_is_left(uses_in(tmp_path))


@pytest.mark.parametrize("source", blocks("go", "go"), ids=lambda _: "snippet")
def test_the_manual_of_go(source, tmp_path):
    (tmp_path / "main.go").write_text(source)
    printed = run("go", "run", tmp_path / "main.go", cwd=ROOT / "tests/go").stdout
    assert printed.splitlines() == re.findall(r"Println.* // (.*)", source) != []


@pytest.fixture(scope="module")
def git_settings(tmp_path_factory):
    """The environment in which URL holds the project's files as they are now."""
    clone = tmp_path_factory.mktemp("git") / "dodeca.git"
    ignored = shutil.ignore_patterns(".*", "build", "build-*", "dist", "target", "__pycache__")
    shutil.copytree(ROOT, clone, ignore=ignored)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    commit = [*identity, "commit", "--no-gpg-sign", "-m", "Test"]
    for step in (["init", "-b", "main"], ["add", "."], commit):
        run("git", *step, cwd=clone)
    (settings := clone.with_name("settings")).write_text(
        f'[url "{clone.as_uri()}"]\ninsteadOf = {URL}\ninsteadOf = {URL.removesuffix(".git")}\n'
        '[protocol]\nallow = never\n[protocol "file"]\nallow = always\n'
    )
    return os.environ | {"GIT_CONFIG_GLOBAL": str(settings)}


def test_cargo_installs_from_git(git_settings, tmp_path):
    run("cargo", "init", "--vcs=none", "--name=user", cwd=tmp_path)
    with (tmp_path / "Cargo.toml").open("a") as manifest:
        manifest.write(blocks("rust", "toml")[0].removeprefix("[dependencies]\n"))
    backend = 'print!("{}", <dodeca::Bn256 as dodeca::Curve>::backend());'
    (tmp_path / "src/main.rs").write_text(
        blocks("rust", "rust")[0].replace("{\n", "{" + backend, 1)
    )
    more = {"CARGO_NET_GIT_FETCH_WITH_CLI": "true", "CXXFLAGS": "-DDODECA_PORTABLE"}
    more["RUSTC_WORKSPACE_WRAPPER"] = ""
    assert run("cargo", "run", cwd=tmp_path, env=git_settings | more).stdout == "rns-portable"


def test_go_installs_from_git_and_vendors_for_aarch64(git_settings, tmp_path):
    """Vendoring leaves out whatever the go command does not know that the module needs."""
    environment = git_settings | {
        "GOPRIVATE": "example.org",
        "GOMODCACHE": str(tmp_path / ".modules"),
        "GOFLAGS": os.environ.get("GOFLAGS", "").replace("-race", "") + " -modcacherw",
        "GOEXPERIMENT": "",
        "GOARCH": "arm64",
        "CGO_ENABLED": "1",
        "CC": "aarch64-linux-gnu-gcc",
        "CXX": "aarch64-linux-gnu-g++",
    }
    (tmp_path / "main.go").write_text(blocks("go", "go")[0])
    install, archive = blocks("go", "sh")
    steps = ["go mod init user", install, "go mod vendor", "go build -o user", archive]
    log = run("sh", "-ec", "\n".join(steps), cwd=tmp_path, env=environment).stderr
    assert "warning" not in log
    qemu = ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"]
    assert run(*qemu, tmp_path / "user").stdout == "true\ntrue\n"
    backends = backends_that_pass(tmp_path / "libdodeca.a", tmp_path, environment["CC"], *qemu)
    assert backends >= {"rns-neon", "mont-arm64"}
