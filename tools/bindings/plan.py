"""Asks the CMake build what an architecture needs, and has it run the generators."""

import json
import subprocess
import sys
from dataclasses import dataclass
from itertools import combinations, product
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[2]
CURVES = ["alt_bn128", "bn256", "bls12_381"]


@dataclass(frozen=True)
class Assembly:
    """The same functions for each object format, and the header that declares them."""

    elf: str
    mach_o: str
    binding: str


@dataclass(frozen=True)
class Entry:
    """One curve on one backend."""

    name: str
    curve: str
    flags: list[str]
    is_on_doubles: bool
    assembly: Assembly | None


@dataclass(frozen=True)
class Plan:
    generated: Path
    """The folder of CMake's generated files."""
    sources: list[str]
    """Those under src/ that are compiled once."""
    entries: list[Entry]


def defaults_among(backends: dict[str, dict[str, int]]) -> set[str]:
    """Those that src/dispatch/choice.cpp can take for a CPU that runs these, given their costs."""

    def cheapest(operation: str) -> set[str]:
        costs = {
            name: serves[operation] for name, serves in backends.items() if operation in serves
        }
        return {name for name, cost in costs.items() if cost == min(costs.values())}

    single = min(serves["pairing"] for serves in backends.values())
    batches = {name for name, serves in backends.items() if serves.get("batch", single) < single}
    others = {key for serves in backends.values() for key in serves} - {"batch"}
    return batches.union(*map(cheapest, others))


def default_somewhere(declared: dict[str, Any], architecture: str) -> list[str]:
    native = {k: v for k, v in declared.items() if v["architecture"] in ("", architecture)}
    needs = {backend["needs"] for backend in native.values()} - {"nothing"}
    cpus = (cpu for size in range(len(needs) + 1) for cpu in combinations(needs, size))
    found: set[str] = set()
    for cpu, field, is_half in product(cpus, ("serves", "on_long_fields"), (False, True)):
        found |= defaults_among(
            {
                name: backend[field] | (backend["on_half_width"] if is_half else {})
                for name, backend in native.items()
                if backend["needs"] in ("nothing", *cpu)
            }
        )
    return sorted(found)


def run(*command: str | Path) -> None:
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    if result.returncode:
        sys.exit(result.stdout + result.stderr)


def assembly_of(name: str, curve: str, generator: str, folder: Path) -> Assembly:
    source, binding = folder / f"{name}.s", folder / f"{name}_binding.hpp"

    def written(*options: str) -> str:
        python = ["env", f"PYTHONPATH={ROOT}", sys.executable, "-B"]
        run(*python, f"src/{generator}", "src/base/curves.toml", curve, source, binding, *options)
        return source.read_text("utf-8")

    return Assembly(written(), written("--mach-o"), binding.read_text("utf-8"))


def make_plan(architecture: str, build: Path, curves: list[str]) -> Plan:
    """Nothing is compiled or assembled, so any host can do this for any architecture."""
    generated = build / "generated"

    def configure(backends: list[str]) -> None:
        options = {
            "CMAKE_SYSTEM_NAME": "Linux",
            "CMAKE_SYSTEM_PROCESSOR": architecture,
            "CMAKE_PROJECT_INCLUDE": Path(__file__).with_name("manifest.cmake"),
            "Python_EXECUTABLE": sys.executable,
            "DODECA_INSTALL": "OFF",
            "DODECA_NASM": "echo",
            "DODECA_CURVES": " ".join(curves),
            "DODECA_BACKENDS": " ".join(backends),
        }
        run("cmake", "-G", "Ninja", "-B", build, *(f"-D{k}={v}" for k, v in options.items()))

    configure([])
    declared = json.loads((generated / "backends.json").read_text("utf-8"))
    configure(default_somewhere(declared, architecture))
    run("cmake", "--build", build, "--target", "dodeca_generated")

    manifest = json.loads((generated / "manifest.json").read_text("utf-8"))
    entries = []
    for name, entry in manifest["entries"].items():
        backend = declared[entry["backend"]]
        flags = [flag for flag in backend["flags"].split(";") if flag]
        curve, generator = entry["curve"], entry["assembly"]
        assembly = assembly_of(name, curve, generator, build) if generator else None
        entries.append(Entry(name, curve, flags, backend["representation"] != "integers", assembly))
    return Plan(generated, manifest["sources"].split(";"), entries)
