"""Runs libFuzzer on the binary readers of Groth16 for the given number of seconds."""

import subprocess
import sys

from safety.builds import CLANG, Build
from support import ENTRIES


def command(build, folder):
    """The program writes its own seeds into the folder's corpus."""
    corpus = folder / "corpus"
    corpus.mkdir(parents=True, exist_ok=True)
    program = ["env", f"DODECA_SEEDS={corpus}", *build.command("dodeca-fuzz-groth16")]
    return [*program, f"-artifact_prefix={folder}/", "-max_len=4096", "-print_final_stats=1"]


def main():
    if len(sys.argv) != 2 or not sys.argv[1].isdecimal() or int(sys.argv[1]) == 0:
        sys.exit("The time to fuzz must be a positive whole number of seconds.")
    # Each input is decoded many times, and under a sanitizer the backends would allow few inputs.
    entries = [
        (curve, backend)
        for curve, backend in ENTRIES
        if curve in ("alt_bn128", "bls12_381") and backend.startswith("mont-")
    ]
    settings = ["DODECA_FUZZER=ON", "DODECA_SANITIZERS=address,undefined"]
    build = Build("groth16", CLANG, entries, options=settings)
    print(f"Building in {build.directory}", flush=True)
    build.make("dodeca-fuzz-groth16")
    folder = build.directory / "fuzz"
    arguments = [*command(build, folder), folder / "corpus", f"-max_total_time={sys.argv[1]}"]
    sys.exit(subprocess.run(arguments, check=False).returncode)


if __name__ == "__main__":
    main()
