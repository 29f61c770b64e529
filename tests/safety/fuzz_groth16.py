"""Runs libFuzzer on the binary readers of Groth16 for the given number of seconds."""

import subprocess
import sys

from safety.builds import memory_build
from support import ENTRIES


def command(build, folder):
    """The program writes its own seeds."""
    corpus = folder / "corpus"
    corpus.mkdir(parents=True, exist_ok=True)
    options = [f"-artifact_prefix={folder}/", "-max_len=4096", "-print_final_stats=1"]
    return [
        "env",
        f"DODECA_SEEDS={corpus}",
        *build.command("dodeca-fuzz-groth16"),
        corpus,
        *options,
    ]


def main():
    if len(sys.argv) != 2 or not sys.argv[1].isdecimal() or int(sys.argv[1]) == 0:
        sys.exit("The time to fuzz must be a positive whole number of seconds.")
    wanted = {("alt_bn128", "mont-portable"), ("bls12_381", "mont-portable")}
    build = memory_build([entry for entry in ENTRIES if entry in wanted])
    print(f"Building in {build.directory}", flush=True)
    build.make("dodeca-fuzz-groth16")
    arguments = [
        *command(build, build.directory / "fuzz-groth16"),
        f"-max_total_time={sys.argv[1]}",
    ]
    sys.exit(subprocess.run(arguments, check=False).returncode)


if __name__ == "__main__":
    main()
