"""No branch depends on a secret: QEMU logs each block of code that it enters."""

import hashlib
import re
import subprocess

import pytest

from arm.boards import BOARDS

SECRETS = [bytes(32), hashlib.sha256(b"").digest()]
"""With the first, both points are infinity."""


def one_curve_for_each_backend(board):
    chosen = {}
    for curve, backend in board.probed:
        chosen.setdefault(backend, (board, curve, backend))
    return chosen.values()


def path_of(board, secret, *arguments):
    """The number of blocks, and a digest of their addresses."""
    emulator, *rest = board.command("tests/dodeca-secret-path")
    command = [emulator, "-d", "exec,nochain", *rest, *arguments]
    log = subprocess.run(command, input=secret, capture_output=True, check=True).stderr
    addresses = re.findall(rb"\[[0-9a-f]+/([0-9a-f]+)/", log)
    return len(addresses), hashlib.sha256(b" ".join(addresses)).digest()


SUBJECTS = [subject for board in BOARDS for subject in one_curve_for_each_backend(board)]


@pytest.mark.parametrize(("board", "curve", "backend"), SUBJECTS, ids=str)
def test_two_secrets_take_one_path(board, curve, backend):
    first, second = (path_of(board, secret, curve, backend) for secret in SECRETS)
    assert first == second and first[0] > 10_000


def test_a_planted_branch_shows():
    board, *entry = SUBJECTS[0]
    first, second = (path_of(board, secret, *entry, "leak") for secret in SECRETS)
    assert first != second
