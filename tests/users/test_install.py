"""Each way to install, from a copy of the sources, with one curve to keep it quick."""

import json
import os
import platform
import re
import shutil
import sys
import tarfile
import zipfile

import pytest

from reference import tower
from support import ROOT, run, vectors

CASE = vectors("alt_bn128")["pairings"][1]
NARROW = "-DDODECA_CURVES=alt_bn128 -DDODECA_BACKENDS=mont-portable"


@pytest.fixture
def source(tmp_path):
    """The project's files as they are now, without anything that was built."""
    copy = tmp_path / "source"
    ignored = shutil.ignore_patterns(".*", "build", "build-*", "dist", "__pycache__")
    shutil.copytree(ROOT, copy, ignore=ignored)
    shutil.copy(ROOT / ".gitignore", copy)
    return copy


def environment(**more):
    """Without what an outer make hands down."""
    inherited = ("MAKEFLAGS", "MFLAGS", "MAKELEVEL", "PYTHONPATH", "DESTDIR")
    return {k: v for k, v in os.environ.items() if k not in inherited} | more


def install_and_use(tmp_path, target, cmake_args=NARROW):
    """Installs into a clean virtual environment, and returns what `dodeca info` says there."""
    options = {"cwd": tmp_path, "env": environment(CMAKE_ARGS=cmake_args)}
    scripts = tmp_path / "venv" / "bin"
    run(sys.executable, "-m", "venv", "--without-pip", scripts.parent)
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


def test_pip_install_from_a_directory_without_nasm(tmp_path, source):
    on_amd64 = platform.machine() == "x86_64"
    arguments = NARROW.replace("mont-portable", "float-sse2,mont-adx") if on_amd64 else NARROW
    info = install_and_use(tmp_path, source, arguments + " -DDODECA_USE_NASM=OFF")
    if on_amd64:
        assert info["curves"][0]["backends"] == ["float-sse2", "mont-portable"]
        assert "without NASM" in info["notes"][0]


def test_pip_install_from_git(tmp_path, source):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for step in (["init"], ["add", "."], [*identity, "commit", "--no-gpg-sign", "-m", "Test"]):
        run("git", *step, cwd=source)
    install_and_use(tmp_path, f"git+{source.as_uri()}")


def test_the_sdist_builds_a_wheel_that_installs(tmp_path, source):
    """`build` makes the wheel from the unpacked sdist, as pip does when it installs one."""
    (source / "build").mkdir()
    (source / "build" / "stale.o").touch()
    dist = tmp_path / "dist"
    run(sys.executable, "-m", "build", "-o", dist, source, env=environment(CMAKE_ARGS=NARROW))
    [sdist], [wheel] = dist.glob("*.tar.gz"), dist.glob("*.whl")
    with tarfile.open(sdist) as archive:
        assert not [name for name in archive.getnames() if name.endswith(".o")]
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
    assert {"dodeca/py.typed", "dodeca/_core.pyi"} <= set(names)
    assert all(re.match(r"dodeca(/|-.*\.dist-info/)", name) for name in names)
    install_and_use(tmp_path, wheel)


def test_make_install(tmp_path, source):
    """One test, since the build is its cost. A staged prefix shows that it can move."""
    backends = "float-avx2 mont-adx" if platform.machine() == "x86_64" else "mont-portable"
    variables = [f"DESTDIR={tmp_path}/stage", "PREFIX=/opt/dodeca", f"PYTHON={sys.executable}"]
    narrow = ["CURVES=alt_bn128", f"BACKENDS={backends}"]
    run("make", "-C", source, "install", *variables, *narrow, env=environment())
    prefix = tmp_path / "stage/opt/dodeca"
    example = shutil.move(source / "examples/c", tmp_path / "example")
    shutil.rmtree(source)

    header = re.sub(r"/\*.*?\*/", "", (prefix / "include/dodeca.h").read_text(), flags=re.DOTALL)
    declared = set(re.findall(r"\b(dodeca_\w+)\(", header))
    for flag, library in (("-D", "libdodeca.so"), ("-g", "libdodeca.a")):
        table = run("nm", flag, "--defined-only", prefix / "lib" / library).stdout
        assert set(re.findall(r"^\w+ \w (\S+)$", table, re.MULTILINE)) == declared
    assert "libstdc++" not in run("readelf", "-d", prefix / "lib/libdodeca.so").stdout
    assert "RWE" not in run("readelf", "-lW", prefix / "lib/libdodeca.so").stdout

    programs = tmp_path / "programs"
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
