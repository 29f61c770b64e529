"""`dodeca verify`, on files as people save them."""

import json
import sys
from itertools import permutations
from pathlib import Path

import pytest

from dodeca._internal import files
from support import run

FILES = ["key.json", "public.json", "proof.json"]
VALID = (0, "valid\n", "")

pytestmark = pytest.mark.usefixtures("documents")


def test_a_process_gives_the_verdict_and_imports_little(tmp_path):
    start = [sys.executable, "-X", "importtime", "-m", "dodeca", "verify"]
    done = run(*start, *FILES, cwd=tmp_path)
    assert done.stdout == "valid\n"
    assert " click" in done.stderr and " rich" not in done.stderr
    done = run(*start, FILES[0], "-", FILES[2], input="[1, 2]", cwd=tmp_path, ok=False)
    assert (done.returncode, done.stdout) == (1, "invalid\n")


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le"])
def test_encodings_and_layouts(command, documents, tmp_path, mark, encoding):
    for name, content in documents.items():
        extended = content if name == "public" else content | {"note": "é", "seconds": 1.5}
        text = json.dumps(extended, indent="\t", sort_keys=True, ensure_ascii=False)
        data = (mark + text.replace("\n", "\r\n")).encode(encoding)
        (tmp_path / f"{name}.json").write_bytes(data)
    assert command("verify", *FILES) == command("verify", *FILES[:2], "-", stdin=data) == VALID


def test_json_integers_keep_every_digit(command, documents):
    text = f"[{', '.join(documents['public'])}]"
    assert command("verify", FILES[0], "-", FILES[2], stdin=text.encode()) == VALID


@pytest.mark.parametrize("order", list(permutations(FILES))[1:])
def test_the_wrong_order(refusal, order):
    first = next(given for given, right in zip(order, FILES, strict=True) if given != right)
    message = refusal("verify", *order)
    assert f"{first} looks like" in message and "KEY PUBLIC PROOF" in message


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf\r\n", "is empty"),
        (b'["1",\n "2"', "not JSON at line 2, column 5: the file ends too soon"),
        (b"```json\n[1, 2]\n```", "Markdown fence"),
        (b"// inputs\n[1, 2]", "no comments"),
        (b"[1, 2,\n]", "trailing comma"),
        (b"[0x1, 2]", "needs quotes"),
        (b'["1", "\xe9"]', "byte 7 is not UTF-8"),
        (b'{"a\\n": 1, "b": 2, "a\\n": 1}', r'duplicate key "a\n"'),
        (b"[1.0, 2]", "public[0]: 1.0 is a float"),
        (b"[1, 4e39]", "public[1]: 4e+39 is a float"),
        (b"[NaN, 2]", "public[0]: NaN is a float"),
        (b"[" * 33 + b"]" * 33, "nested more than 32 deep"),
        (b"[" * 32 + b"]" * 32, "wrong number of inputs"),
        (b'{"a":' * 10**6, "nested more than 32 deep"),
        (b"[" + b"9" * 10**7 + b", 1]", "too long"),
        (b'["' + b"9" * 10**7 + b'", 1]', "public[0]: a number is too long"),
        (b"[0." + b"9" * 10**7 + b", 1]", "too long"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files(refusal, data, message):
    assert message in refusal("verify", FILES[0], "-", FILES[2], stdin=data)


def test_the_size_limit(command, refusal):
    assert files.MAX_FILE_BYTES == 64 * 2**20
    data = Path("proof.json").read_bytes().ljust(files.MAX_FILE_BYTES)
    assert command("verify", *FILES[:2], "-", stdin=data) == VALID
    assert "larger than 64 MiB" in refusal("verify", *FILES[:2], "-", stdin=data + b" ")
    assert "larger than 64 MiB" in refusal("verify", "/dev/zero", *FILES[1:])


def test_bad_arguments(refusal):
    assert "cannot read none.json: No such file" in refusal("verify", "none.json", *FILES[1:])
    assert "cannot read .: Is a directory" in refusal("verify", ".", *FILES[1:])
    assert "only one argument can be -" in refusal("verify", "-", "-", FILES[2])
    assert "Missing argument 'PROOF'" in refusal("verify", *FILES[:2])
