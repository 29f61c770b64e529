"""cmake/precompiled.cmake, in a small project whose C library is a mock."""

import os

from support import ROOT, run

PROJECT = f"""
cmake_minimum_required(VERSION 3.22)
project(small CXX)
include("{ROOT}/cmake/precompiled.cmake")
add_executable(small main.cpp)
dodeca_precompile(small <stdlib.h>)
"""


def test_a_newer_c_library_with_an_old_date_is_seen(tmp_path):
    (tmp_path / "CMakeLists.txt").write_text(PROJECT)
    (tmp_path / "main.cpp").write_text("int main() { return RELEASE; }\n")
    header, build = tmp_path / "system" / "stdlib.h", tmp_path / "build"
    header.parent.mkdir()
    environment = os.environ | {"CPLUS_INCLUDE_PATH": str(header.parent)}

    def rebuilt():
        run("cmake", "-S", tmp_path, "-B", build, "-G", "Ninja", env=environment)
        return "no work to do" not in run("cmake", "--build", build, env=environment).stdout

    for release in (1, 2):
        header.write_text(f"#define RELEASE {release}\n")
        os.utime(header, (release * 1e8, release * 1e8))
        assert rebuilt() and not rebuilt()
        assert run(build / "small", ok=False).returncode == release
