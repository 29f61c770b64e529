"""What reports say about this machine and this build."""

import os
import platform
import subprocess
import sys
from pathlib import Path

import click

from dodeca import __version__, _core

NO_NASM = (
    "Built without NASM: float-sse2 uses the C++ translation of its kernels, "
    "and mont-adx is left out."
)


def cpu_name() -> str:
    if sys.platform == "darwin":
        query = ["/usr/sbin/sysctl", "-n", "machdep.cpu.brand_string"]
        return subprocess.check_output(query, text=True).strip()
    if os.access("/proc/cpuinfo", os.R_OK):
        for line in Path("/proc/cpuinfo").read_text(errors="replace").splitlines():
            if line.startswith("model name"):
                return line.partition(":")[2].strip()
    return platform.processor() or platform.machine()


def facts() -> dict[str, str]:
    return {
        "dodeca": __version__,
        "cpu": cpu_name(),
        "compiler": _core.compiler,
        "python": platform.python_version(),
    }


def notes() -> list[str]:
    return [NO_NASM] if _core.lacks_nasm else []


def print_facts() -> None:
    for name, fact in facts().items():
        click.echo(f"{'CPU' if name == 'cpu' else name}: {fact}")
    for note in notes():
        click.echo(note)
