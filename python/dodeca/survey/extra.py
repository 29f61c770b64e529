"""The check that the survey's optional dependencies are installed."""

from importlib import import_module

_DISTRIBUTIONS = {"flint": "python-flint", "matplotlib": "matplotlib"}


def require(module: str) -> None:
    """Import `module`, or raise a ModuleNotFoundError that says how to install it."""
    try:
        import_module(module)
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"the survey needs {_DISTRIBUTIONS[module]}: "
            "run pip install '.[survey]' in a clone of dodeca",
            name=module,
        ) from error
