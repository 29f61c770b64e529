"""dodeca under other libraries: `py_ecc`, `py_ecc_bls12_381`, `py_evm` and `execution_specs`.

Each module needs the library that it is named for. docs/adapters.md describes them.
"""
