"""Imports a library that dodeca does not depend on."""

from importlib import import_module
from types import ModuleType


def module_of(distribution: str, name: str, *attributes: str) -> ModuleType:
    """The module `name`, which must have these attributes. pip knows it as `distribution`."""
    advice = f'this adapter needs {distribution}: run pip install "{distribution}"'
    try:
        module = import_module(name)
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(f"{error}; {advice}", name=error.name) from error
    for attribute in attributes:
        if not hasattr(module, attribute):
            raise ImportError(f"{name} has no {attribute}; {advice}", name=name)
    return module
