"""Opens the keys that versions 0.1.0 and 0.2.0 pickled, which name `dodeca.groth16.key.Key`."""

from . import verifier

Key = verifier.Key._stored
