"""py-evm and execution-specs with our precompiles, against themselves without: each call goes
through the library's own interpreter, and gives its output, its gas and its error."""

import dataclasses
import inspect
import sys
from functools import cache
from importlib import import_module
from types import SimpleNamespace

import pytest

from dodeca import eth
from dodeca.adapters import py_ecc
from support import require_package
from support.ethereum_calls import ADD, MUL, PAIRING, encoded, public_calls, random_calls

GAS = 10**7
SENDER = b"\x11" * 20
each_contract = pytest.mark.parametrize("address", [ADD, MUL, PAIRING])
calls_to = cache(random_calls)


class PyEvm:
    def __init__(self):
        require_package("eth")
        self.adapter = import_module("dodeca.adapters.py_evm")
        self.install, self.uninstall = self.adapter.install, self.adapter.uninstall

    def call(self, address, data, gas=GAS, fork="prague"):
        from eth.constants import BLANK_ROOT_HASH
        from eth.db.atomic import AtomicDB
        from eth.vm.execution_context import ExecutionContext
        from eth.vm.message import Message

        vm = getattr(import_module("eth.vm.forks"), f"{fork.title()}VM")
        block = ExecutionContext(SENDER, 0, 0, 0, bytes(32), GAS, (), 1)
        state = vm.get_state_class()(AtomicDB(), block, BLANK_ROOT_HASH)
        message = Message(gas, address.to_bytes(20), SENDER, 0, memoryview(data), b"")
        context = state.get_transaction_context_class()(1, SENDER)
        done = state.computation_class.apply_computation(state, message, context)
        return done.output, done.get_gas_used(), repr(done.error) if done.is_error else None


class ExecutionSpecs:
    FORKS = ("byzantium", "istanbul", "prague")

    def __init__(self):
        require_package("ethereum")
        self.adapter = import_module("dodeca.adapters.execution_specs")

    def install(self):
        self.adapter.install(*self.FORKS)

    def uninstall(self):
        self.adapter.uninstall(*self.FORKS)

    def call(self, address, data, gas=GAS, fork="prague"):
        from ethereum_types.bytes import Bytes20
        from ethereum_types.numeric import Uint

        vm = import_module(f"ethereum.forks.{fork}.vm.interpreter")
        unused = dict.fromkeys(field.name for field in dataclasses.fields(vm.Message))
        used = {"code_address": Bytes20(address.to_bytes(20)), "code": b"", "data": data}
        state = import_module(f"ethereum.forks.{fork}.state")
        storage = getattr(state, "TransientStorage", dict)()
        used |= {
            "gas": Uint(gas),
            "depth": Uint(0),
            "value": 0,
            "current_target": used["code_address"],
        }
        used["block_env"] = SimpleNamespace(state=state.State())
        used["tx_env"] = SimpleNamespace(transient_storage=storage)
        done = vm.process_message(vm.Message(**unused | used))
        return done.output, gas - int(done.gas_left), done.error and repr(done.error)


@pytest.fixture(params=[PyEvm, ExecutionSpecs])
def evm(request):
    library = request.param()
    yield library
    library.uninstall()


@cache
def own_outcomes(library, address):
    return [library().call(address, data) for data in calls_to(address)]


@each_contract
def test_random_calls(evm, address):
    expected = own_outcomes(type(evm), address)
    assert len({output for output, _, _ in expected}) >= 3 and any(error for *_, error in expected)
    evm.install()
    for data, outcome in zip(calls_to(address), expected, strict=True):
        assert evm.call(address, data) == outcome, data.hex()


@each_contract
def test_the_vectors_of_go_ethereum_and_besu(evm, address):
    evm.install()
    for data, expected in public_calls(address):
        output, _, error = evm.call(address, data)
        assert (None if error else output) == expected, data.hex()


@pytest.mark.parametrize("fork", ["byzantium", "istanbul"])
def test_gas_is_the_forks_own(evm, fork):
    """Istanbul cut the prices. Each call is tried with just enough gas, and with one less."""
    p = encoded(py_ecc.G1)
    calls = [(ADD, p), (MUL, p), (PAIRING, b""), (PAIRING, p + bytes(128))]
    prices = {"byzantium": [500, 40_000, 100_000, 180_000], "istanbul": [150, 6000, 45_000, 79_000]}
    trials = [
        (*c, gas - k, fork) for c, gas in zip(calls, prices[fork], strict=True) for k in (0, 1)
    ]
    trials += [(PAIRING, b"\0", 0, fork), (ADD, b"\xff", 0, fork)]
    expected = [evm.call(*trial) for trial in trials]
    assert [error is None for *_, error in expected] == [True, False] * 4 + [False] * 2
    evm.install()
    assert [evm.call(*trial) for trial in trials] == expected


@each_contract
def test_who_computes(evm, address, monkeypatch):
    calls, call = [], eth._call
    evm.install()
    evm.install()
    monkeypatch.setattr(eth, "_call", lambda *arguments: calls.append(1) or call(*arguments))
    evm.call(address, b"")
    assert len(calls) == 1
    evm.uninstall()
    evm.call(address, b"")
    assert len(calls) == 1


def test_a_wrong_fork_changes_none():
    adapter = ExecutionSpecs().adapter
    assert {"byzantium", "osaka"} <= set(adapter.forks())
    table = import_module("ethereum.forks.prague.vm.interpreter").PRE_COMPILED_CONTRACTS
    before = dict(table)
    with pytest.raises(ValueError, match=r"no fork 'frontier' has .* choose from .*byzantium"):
        adapter.install("prague", "frontier")
    assert table == before


def test_another_version_of_py_evm_is_refused(monkeypatch):
    PyEvm()
    monkeypatch.delattr(sys.modules["eth.precompiles.ecmul"], "_ecmull")
    monkeypatch.delitem(sys.modules, "dodeca.adapters.py_evm")
    with pytest.raises(ImportError, match=r"has no _ecmull; this adapter needs py-evm"):
        import_module("dodeca.adapters.py_evm")


@each_contract
def test_the_libraries_own_code_on_our_py_ecc(evm, address, monkeypatch):
    """As if its import were changed. It tests a subgroup by multiplying by the order."""
    expected = own_outcomes(type(evm), address)
    for name, module in list(sys.modules.items()):
        if name.startswith("eth.") and hasattr(module, "bn128") and "precompiles" in name:
            monkeypatch.setattr(module, "bn128", py_ecc)
        if name.startswith("ethereum.") and name.endswith(".alt_bn128"):
            monkeypatch.setattr(module, "multiply", py_ecc.multiply)
            monkeypatch.setattr(module, "pairing", py_ecc.pairing)
    assert [evm.call(address, data) for data in calls_to(address)] == expected


def rewritten(monkeypatch, old, new):
    """Prague's module of precompiles and their table, with one change to their source."""
    package = "ethereum.forks.prague.vm.precompiled_contracts"
    spec, mapping = import_module(f"{package}.alt_bn128"), import_module(f"{package}.mapping")
    for name in ("alt_bn128_add", "alt_bn128_mul", "alt_bn128_pairing_check"):
        source = inspect.getsource(getattr(spec, name))
        assert old in source
        monkeypatch.setattr(spec, name, None)
        exec(source.replace(old, new), vars(spec))
    return spec, mapping.PRE_COMPILED_CONTRACTS


@pytest.fixture
def specs():
    adapter = ExecutionSpecs().adapter
    yield adapter
    adapter.uninstall("prague")


def test_a_fork_with_call_data_in_the_machine(specs, monkeypatch):
    spec, table = rewritten(monkeypatch, "evm.message.data", "evm.call_data")
    monkeypatch.setattr(spec, "charge_gas", lambda evm, gas: vars(evm).update(gas=int(gas)))
    specs.install("prague")
    evm = SimpleNamespace(call_data=encoded(py_ecc.G1) * 2)
    table[ADD.to_bytes(20)](evm)
    assert (evm.output, evm.gas) == (encoded(py_ecc.double(py_ecc.G1)), 150)


@pytest.mark.parametrize(
    "change",
    [
        ("evm.message.data", "evm.frame.data"),
        ("evm.output =", "evm.return_data ="),
        ("raise OutOfGasError", "raise KeyError"),
        ("charge_gas(", "print("),
    ],
    ids=lambda change: change[1],
)
def test_a_fork_that_we_do_not_understand_is_refused(specs, monkeypatch, change):
    _, table = rewritten(monkeypatch, *change)
    before = dict(table)
    with pytest.raises(ValueError, match=r"prague.*does not know"):
        specs.install("prague")
    assert table == before
