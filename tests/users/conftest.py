import io
import json
import sys

import pytest

from dodeca import cli
from examples.toy_proofs import Setup


@pytest.fixture
def command(capsys, monkeypatch, tmp_path):
    """Runs `dodeca` in an empty directory, and returns its status, output and error."""
    monkeypatch.chdir(tmp_path)

    def command(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as stop:
            cli.main(arguments)
        return (stop.value.code or 0, *capsys.readouterr())

    return command


@pytest.fixture
def refusal(command):
    """Runs a command that must end with status 2 and one line, and returns that line."""

    def refusal(*arguments, **options):
        status, out, err = command(*arguments, **options)
        assert (status, out, err.count("\n")) == (2, "", 1), err
        assert err.startswith("dodeca: ") and len(err) < 400
        return err

    return refusal


@pytest.fixture
def documents(tmp_path):
    """A key, public inputs and a valid proof, also as key.json and so on."""
    setup = Setup(input_count=2)
    proof, public = setup.prove()
    documents = {"key": setup.key, "public": public, "proof": proof}
    for name, content in documents.items():
        (tmp_path / f"{name}.json").write_text(json.dumps(content, indent=1))
    return documents
