"""What cargo and go build, and the manual's way to install them. `make test-bindings` runs this.

Each build has its own compiler or target: from a path, Clang for Rust and GCC for Go;
from Git, the portable backends with distributions' flags, and with FULL=1 AArch64 for Go.
"""

import json
import os
import re
import shutil
import sys
from pathlib import Path

import pytest

from bindings.hosting import copy_the_project, publish
from bindings.manual import blocks
from safety.stack import check_all, uses_in
from support import CHECKER, ROOT, on_amd64, run, vector_lines
from support.distributions import HARDENING
from tools.bindings.module import module_path

pytestmark = on_amd64

CURVES = ["alt_bn128", "bn256", "bls12_381"]
PORTABLE = f"-DDODECA_PORTABLE {HARDENING}"
SNARKJS = ROOT / "tests/vectors/provers/snarkjs"
URL = "https://example.org/dodeca.git"
"""The manual's. Git is told to read a local repository in its place, and to use no network."""


def cargo_messages():
    command = ["cargo", "build", "--locked", "--all-features", "--message-format=json"]
    output = run(*command, "--all-targets", cwd=ROOT, env=os.environ | {"CXX": "clang++"}).stdout
    return map(json.loads, output.splitlines())


def library_of_cargo(_):
    [built] = [x for x in cargo_messages() if "static=dodeca" in x.get("linked_libs", [])]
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
    entries = ["alt_bn128/rns-avx512", "bn256/rns-avx2", "bls12_381/mont-adx", "alt_bn128/mont-adx"]
    output = run(CHECKER / "dodeca-check-binary", "--backend", ",".join(entries), library).stdout
    assert output.count(" proved: ") == len(entries)


def test_no_secret_is_left_on_the_stack(library, tmp_path):
    """These builds inline otherwise than CMake's, so their frames differ."""
    names = ["stack_test", "operations", "protocols", "subject"]
    sources = [ROOT / f"tests/c/{name}.c" for name in names]
    (tmp_path / "tests").mkdir()
    link = [library, "-pthread", "-lm", "-o", tmp_path / "tests/dodeca-stack-test"]
    link.append("-Wl,-z,now,--wrap=_ZN6dodeca3api10wipe_stackEm")
    run("cc", "-O2", "-I", ROOT / "include", *sources, *link)
    check_all(uses_in(tmp_path))


@pytest.mark.parametrize("source", blocks("go", "go"), ids=lambda _: "snippet")
def test_the_manual_of_go(source, tmp_path):
    (tmp_path / "main.go").write_text(source)
    run("go", "build", "-o", tmp_path / "main", tmp_path / "main.go", cwd=ROOT / "tests/go")
    printed = run(tmp_path / "main", cwd=SNARKJS).stdout
    assert printed.splitlines() == re.findall(r"Println.* // (.*)", source) != []


@pytest.fixture(scope="module")
def git_settings(tmp_path_factory):
    """The environment in which URL holds the project's files as they are now."""
    clone = tmp_path_factory.mktemp("git") / "dodeca.git"
    copy_the_project(clone)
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
    more = {"CARGO_NET_GIT_FETCH_WITH_CLI": "true", "CXXFLAGS": PORTABLE}
    more["RUSTC_WORKSPACE_WRAPPER"] = ""
    assert run("cargo", "run", cwd=tmp_path, env=git_settings | more).stdout == "rns-portable"


def install_go_from_git(git_settings, folder, **more):
    """Vendoring leaves out whatever the go command does not know that the module needs."""
    environment = git_settings | {
        "GOPRIVATE": "example.org",
        "GOMODCACHE": str(folder / ".modules"),
    }
    environment["GOFLAGS"] = os.environ.get("GOFLAGS", "").replace("-race", "") + " -modcacherw"
    (folder / "main.go").write_text(blocks("go", "go")[0])
    install, _, archive = blocks("go", "sh")
    steps = ["go mod init user", install, "go mod vendor", "go build -o user", archive]
    environment |= {"GOEXPERIMENT": "", "CGO_ENABLED": "1"} | more
    assert "warning" not in run("sh", "-ec", "\n".join(steps), cwd=folder, env=environment).stderr


def test_go_installs_from_git(git_settings, tmp_path):
    install_go_from_git(git_settings, tmp_path, CGO_CFLAGS=HARDENING, CGO_CXXFLAGS=PORTABLE)
    assert run(tmp_path / "user").stdout == "true\ntrue\n"


def test_a_program_gets_the_module_through_a_library(tmp_path):
    """Both come from a proxy in a folder, with no `replace`."""
    ours, library, user, proxy = (tmp_path / x for x in ["dodeca", "library", "user", "proxy"])
    [command] = [block for block in blocks("go", "sh") if "go-module" in block]
    path = command.split("MODULE=")[1].strip()
    copy_the_project(ours)
    run("sh", "-ec", command, cwd=ours)
    assert run("gofmt", "-l", ".", cwd=ours).stdout == ""
    for folder in ["tests/go", "bench/peers/geth"]:
        assert path in run("go", "list", "-deps", "-test", ".", cwd=ours / folder).stdout
    publish(ours, path, proxy)

    [source] = [block for block in blocks("go", "go") if "groth16" in block]
    source = source.replace(f'"{module_path()}/', f'"{path}/')
    source = source.replace("package main", "package library").replace("func main", "func Run")
    library.mkdir()
    (library / "library.go").write_text(source)
    (library / "go.mod").write_text(f"module example.org/library\ngo 1.24\nrequire {path} v0.2.0\n")
    publish(library, "example.org/library", proxy)

    user.mkdir()
    program = 'package main\nimport "example.org/library"\nfunc main() { library.Run() }\n'
    (user / "main.go").write_text(program)
    environment = os.environ | {"GOPROXY": proxy.as_uri(), "GOSUMDB": "off", "GOPRIVATE": ""}
    environment |= {"GONOPROXY": "", "GOMODCACHE": str(tmp_path / "modules")}
    environment["GOFLAGS"] = os.environ.get("GOFLAGS", "") + " -modcacherw"
    steps = "go mod init user; go get example.org/library; go mod vendor"
    run("sh", "-ec", steps, cwd=user, env=environment)

    # The C++ has arrived. Other tests compile it, so here it makes way for what Cargo built.
    generated = user / "vendor" / path / "generated"
    units = [*(ROOT / "generated").glob("*.cpp"), *(ROOT / "generated").glob("*.S")]
    for unit in [*units, ROOT / "src/groth16/verifier.cpp", ROOT / "include/dodeca.h"]:
        assert (generated.parent / unit.relative_to(ROOT)).read_bytes() == unit.read_bytes()
    for unit in units:
        (generated / unit.name).unlink()
    link = f'package generated\n// #cgo LDFLAGS: "{library_of_cargo(None)}"\nimport "C"\n'
    (generated / "link.go").write_text(link)
    run("go", "build", "-o", "user", cwd=user, env=environment)
    printed = run(user / "user", cwd=SNARKJS).stdout
    assert printed.splitlines() == re.findall(r"Println.* // (.*)", source) != []


@pytest.mark.parametrize("path", ["", "dodeca", "https://example.org/x", "example.org/x/v2"])
def test_a_path_that_go_cannot_get_is_refused(path, tmp_path):
    shutil.copytree(ROOT / "tools", tmp_path / "tools")
    tool = [sys.executable, "-B", "-m", "tools.bindings.module", path]
    assert "usage: make go-module MODULE=PATH" in run(*tool, cwd=tmp_path, ok=False).stderr


@pytest.mark.skipif(not os.environ.get("FULL"), reason="FULL=1 builds for AArch64 too")
def test_go_builds_for_aarch64(git_settings, tmp_path):
    cc, cxx = "aarch64-linux-gnu-gcc", "aarch64-linux-gnu-g++"
    install_go_from_git(git_settings, tmp_path, GOARCH="arm64", CC=cc, CXX=cxx)
    qemu = ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"]
    assert run(*qemu, tmp_path / "user").stdout == "true\ntrue\n"
    backends = backends_that_pass(tmp_path / "libdodeca.a", tmp_path, cc, *qemu)
    assert backends >= {"rns-neon", "mont-arm64"}


@pytest.mark.parametrize(
    "package", ["dodeca", "groth16", "xcrypto/bn256", "vartime/geth/precompiles"]
)
def test_without_cgo_one_error_says_so(package):
    environment = os.environ | {"CGO_ENABLED": "0", "GOFLAGS": "", "GOEXPERIMENT": ""}
    errors = run("go", "build", f"./go/{package}", cwd=ROOT, env=environment, ok=False).stderr
    [error] = [line for line in errors.splitlines() if not line.startswith("#")]
    assert "needs cgo: set CGO_ENABLED=1" in error


def test_another_revm_does_not_compile(tmp_path):
    """To the compiler, another major version is another crate with the same names."""
    other = "pub trait Crypto {} pub fn install_crypto(_: impl Crypto) -> bool { true }"
    run("rustc", "--crate-type=lib", "--crate-name=revm_precompile", "-", input=other, cwd=tmp_path)
    [ours] = [
        x["filenames"][0]
        for x in cargo_messages()
        if x.get("target", {}).get("kind") == ["lib"] and x["target"]["name"] == "dodeca"
    ]
    [snippet] = [block for block in blocks("rust", "rust") if "install_crypto" in block]
    source = f"fn main() {{ {snippet.splitlines()[0]} }}"
    crates = ["--extern", f"dodeca={ours}", "--extern", "revm_precompile=librevm_precompile.rlib"]
    options = ["--edition=2024", "-L", Path(ours).parent / "deps", "-L", Path(ours).parent, *crates]
    errors = run("rustc", *options, "-", input=source, cwd=tmp_path, ok=False).stderr
    assert "error[E0277]" in errors and "VartimeCrypto" in errors
