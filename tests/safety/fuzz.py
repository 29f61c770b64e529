"""Runs libFuzzer on the decoders for the given number of seconds."""

import hashlib
import subprocess
import sys

import dodeca
from safety.builds import chosen_entries, memory_build, with_portable
from support import ENTRIES, vectors

FUNCTIONS = {"g1": 0, "g2": 1, "gt": 2, "ecadd": 3, "ecmul": 4, "ecpairing": 5}
FUNCTIONS |= {"g1 in zcash": 3, "g2 in zcash": 4}


def encodings(name):
    """Valid and invalid ones, for each function and length."""
    curve = dodeca.Curve(name)
    for k in (0, 1, -5):
        p, q = curve.g1 * k, curve.g2 * k
        for group, point in (("g1", p), ("g2", q)):
            yield group, bytes(point)
            yield group, point.to_bytes(compressed=True)
            for compressed in (False, True) if name == "bls12_381" else ():
                yield f"{group} in zcash", point.to_bytes(compressed, "zcash")
        yield "gt", bytes(curve.pair(p, curve.g2))
        if name == "alt_bn128":
            yield from (("ecadd", bytes(p) * 2), ("ecmul", bytes(p) + b"\xff" * 32))
            yield "ecpairing", bytes(p) + bytes(q) + bytes(-p) + bytes(q)
    for case in vectors(name)["invalid"]:
        yield case["group"], bytes.fromhex(case["bytes"])


def write_seeds(build, folder):
    """In the format of tests/c/fuzz_decoders.c."""
    folder.mkdir(parents=True, exist_ok=True)
    for number, name in enumerate(build.curves):
        for backend in range(sum(curve == name for curve, _ in build.entries)):
            for function, encoding in encodings(name):
                seed = bytes([number, backend, FUNCTIONS[function]]) + encoding
                (folder / hashlib.sha256(seed).hexdigest()).write_bytes(seed)


def write_dictionary(build, path):
    """The edges of each field."""
    numbers = [
        number.to_bytes(int(data["field_bytes"]))
        for data in map(vectors, build.curves)
        for number in (0, 1, int(data["p"]) - 1, int(data["p"]), int(data["p"]) + 1)
    ]
    # libFuzzer takes words of up to 64 bytes.
    words = {word for number in numbers for word in (number[:64], number[-64:])}
    path.write_text(
        "".join('"\\x' + word.hex(" ").replace(" ", "\\x") + '"\n' for word in sorted(words))
    )


def fuzz_arguments(build, folder):
    write_seeds(build, folder / "corpus")
    write_dictionary(build, folder / "dictionary")
    return [
        folder / "corpus",
        f"-dict={folder / 'dictionary'}",
        f"-artifact_prefix={folder}/",
        "-max_len=1024",
        "-print_final_stats=1",
    ]


def main():
    if len(sys.argv) != 2 or not sys.argv[1].isdecimal() or int(sys.argv[1]) == 0:
        sys.exit("The time to fuzz must be a positive whole number of seconds.")
    portable = [entry for entry in ENTRIES if entry[1] == "mont-portable"]
    build = memory_build(with_portable([*chosen_entries(), *portable]))
    print(f"Building in {build.directory}", flush=True)
    build.make("dodeca-fuzz")
    arguments = fuzz_arguments(build, build.directory / "fuzz")
    command = [*build.command("dodeca-fuzz"), *arguments, f"-max_total_time={sys.argv[1]}"]
    sys.exit(subprocess.run(command, check=False).returncode)


if __name__ == "__main__":
    main()
