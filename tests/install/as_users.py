"""Each way to install, from a copy of the sources, with one curve to keep it quick."""

import json
import os
import platform
import re
import shutil
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest

from support import ROOT, run, vectors
from support.distributions import HARDENING, PROTECTION_NOTE
from support.reference import tower
from support.sample import FULL

CASE = vectors("alt_bn128")["pairings"][1]
NARROW = "-DDODECA_CURVES=alt_bn128 -DDODECA_BACKENDS=mont-portable"

HARDENED = {"CFLAGS": HARDENING, "CXXFLAGS": HARDENING, "LDFLAGS": "-Wl,-z,relro,-z,now"}

only_in_full = pytest.mark.skipif(not FULL, reason="FULL=1 tries this way to install too")


@pytest.fixture
def source(tmp_path):
    """The project's files as they are now, without anything that was built."""
    copy = tmp_path / "source"
    ignored = shutil.ignore_patterns(
        ".*", "build", "build-*", "dist", "node_modules", "__pycache__"
    )
    shutil.copytree(ROOT, copy, ignore=ignored)
    shutil.copy(ROOT / ".gitignore", copy)
    return copy


def environment(**more):
    """Without what an outer make hands down."""
    inherited = ("MAKEFLAGS", "MFLAGS", "MAKELEVEL", "PYTHONPATH", "DESTDIR")
    return {k: v for k, v in os.environ.items() if k not in inherited} | more


def install_and_use(tmp_path, target, python=sys.executable):
    """Installs into a clean virtual environment, and returns what `dodeca info` says there."""
    options = {"cwd": tmp_path, "env": environment(CMAKE_ARGS=NARROW)}
    scripts = tmp_path / "venv" / "bin"
    run(python, "-m", "venv", "--without-pip", scripts.parent)
    run(sys.executable, "-m", "pip", "--python", scripts / "python", "install", target, **options)
    shutil.rmtree(tmp_path / "source")

    def dodeca(*arguments):
        return run(scripts / "dodeca", *arguments, **options).stdout

    info = json.loads(dodeca("info", "--json"))
    for backend in info["curves"][0]["backends"]:
        value = dodeca("pair", "--curve", "alt_bn128", "--backend", backend, CASE["g1"], CASE["g2"])
        assert value.strip() == CASE["gt"]
    assert "pairing" in dodeca("bench", "--rounds", 1)
    return info


@only_in_full
def test_pip_install_from_a_directory(tmp_path, source):
    install_and_use(tmp_path, source)


@only_in_full
def test_pip_install_from_git(tmp_path, source):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for step in (["init"], ["add", "."], [*identity, "commit", "--no-gpg-sign", "-m", "Test"]):
        run("git", *step, cwd=source)
    install_and_use(tmp_path, f"git+{source.as_uri()}")


def test_free_threaded_python(tmp_path, source):
    found = (shutil.which(f"python3.{minor}t") for minor in range(19, 12, -1))
    python = os.environ.get("DODECA_FREE_THREADED_PYTHON") or next(filter(None, found), None)
    if not python:
        pytest.skip("no free-threaded Python here: name one in DODECA_FREE_THREADED_PYTHON")
    install_and_use(tmp_path, source, python=python)
    script = ROOT / "tests/install/without_the_gil.py"
    run(tmp_path / "venv/bin/python", "-W", "error", script, cwd=tmp_path, env=environment())


def test_the_sdist_builds_a_wheel_that_installs(tmp_path, source):
    """`build` makes the wheel from the unpacked sdist, as pip does when it installs one. Since the
    build is the cost, it also has distributions' flags, and lacks NASM."""
    on_amd64 = platform.machine() == "x86_64"
    arguments = NARROW.replace("mont-portable", "float-sse2,mont-adx") if on_amd64 else NARROW
    env = environment(CMAKE_ARGS=arguments + " -DDODECA_USE_NASM=OFF", **HARDENED)
    (source / "build").mkdir()
    (source / "build" / "stale.o").touch()
    dist = tmp_path / "dist"
    run(sys.executable, "-m", "build", "-o", dist, source, env=env)
    [sdist], [wheel] = dist.glob("*.tar.gz"), dist.glob("*.whl")
    with tarfile.open(sdist) as archive:
        assert not [name for name in archive.getnames() if name.endswith(".o")]
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
    assert {"dodeca/py.typed", "dodeca/_core.pyi"} <= set(names)
    assert all(re.match(r"dodeca(/|-.*\.dist-info/)", name) for name in names)
    info = install_and_use(tmp_path, wheel)
    if on_amd64:
        assert info["curves"][0]["backends"] == ["float-sse2", "mont-portable"]
        assert "without NASM" in info["notes"][0]


def other_linkers():
    """gold, and each version of LLD that is here."""
    folders = map(Path, os.get_exec_path())
    found = {path.resolve() for f in folders for path in [*f.glob("ld.gold"), *f.glob("ld.lld*")]}
    assert found or not os.environ.get("CI")
    return sorted(found)


def test_make_install(tmp_path, source):
    """One test, since the build is its cost: it has distributions' flags, and is linked again by
    each other linker. A staged prefix shows that it can move."""
    backends = {"x86_64": "float-avx2 mont-adx", "aarch64": "mont-arm64"}
    narrow = ["CURVES=alt_bn128", f"BACKENDS={backends.get(platform.machine(), 'mont-portable')}"]
    stages = [tmp_path / f"stage-{k}" for k in range(1 + len(other_linkers()))]
    for stage, linker in zip(stages, [None, *other_linkers()], strict=True):
        stage.mkdir()
        if linker:  # The compiler looks for `ld` in COMPILER_PATH first.
            (stage / "ld").symlink_to(linker)
            (source / "build-install/staged/dodeca.o").unlink()
        variables = [f"DESTDIR={stage}", "PREFIX=/opt/dodeca", f"PYTHON={sys.executable}"]
        env = environment(COMPILER_PATH=str(stage), **HARDENED)
        run("make", "-C", source, "install", *variables, *narrow, env=env)
    assert "--no-undefined" in (source / "build-install/build.ninja").read_text()
    example = shutil.move(source / "examples/c", tmp_path / "example")
    shutil.rmtree(source)
    for stage in stages:
        check_libraries(stage / "opt/dodeca")
        check_programs(stage / "opt/dodeca", example, stage / "programs")


def check_libraries(prefix):
    header = re.sub(r"/\*.*?\*/", "", (prefix / "include/dodeca.h").read_text(), flags=re.DOTALL)
    declared = set(re.findall(r"\b(dodeca_\w+)\(", header))
    for flag, library in (("-D", "libdodeca.so"), ("-g", "libdodeca.a")):
        table = run("nm", flag, "--defined-only", prefix / "lib" / library).stdout
        assert set(re.findall(r"^\w+ \w (\S+)$", table, re.MULTILINE)) == declared
    assert "libstdc++" not in run("readelf", "-d", prefix / "lib/libdodeca.so").stdout
    assert "RWE" not in run("readelf", "-lW", prefix / "lib/libdodeca.so").stdout
    archive = prefix / "lib/libdodeca.a"
    assert PROTECTION_NOTE in run("readelf", "-n", archive).stdout
    assert "no section groups" in run("readelf", "-g", archive).stdout
    assert not re.search(r" U _Z", run("nm", "-u", archive).stdout)


def check_programs(prefix, example, programs):
    run("cmake", "-S", example, "-B", programs, "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", programs)
    env = environment(PKG_CONFIG_PATH=f"{prefix}/lib/pkgconfig", LD_LIBRARY_PATH=f"{prefix}/lib")
    strict = ["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror"]
    for name, query, link in (("pc", [], []), ("pc-static", ["--static"], ["-static"])):
        flags = run("pkg-config", *query, "--cflags", "--libs", "dodeca", env=env).stdout.split()
        run("cc", *strict, *link, example / "bilinear.c", *flags, "-o", programs / name)

    t = tower("alt_bn128")
    expected = t.gt(bytes.fromhex(vectors("alt_bn128")["pairings"][0]["gt"])) ** 6
    for name in ("bilinear", "bilinear-static", "pc", "pc-static"):
        output = run(programs / name, env=env).stdout
        assert output == f"bilinear: {expected.terms[5, 1] >> 128:032x}\n"
        is_shared = "libdodeca.so" in run("readelf", "-d", programs / name).stdout
        assert is_shared == ("static" not in name)
