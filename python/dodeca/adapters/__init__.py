"""dodeca under other libraries: py_ecc, py-evm and execution-specs.

The modules are `py_ecc`, `py_ecc_bls12_381`, `py_ecc_bls`, `py_evm` and `execution_specs`. Each
needs the library that it is named for. docs/adapters.md describes them.
"""
