"""py-evm and execution-specs with our precompiles, against themselves without: each call goes
through the library's own interpreter, and gives its output, its gas and its error."""

import dataclasses
import inspect
import sys
from contextlib import nullcontext
from functools import cache
from importlib import import_module
from types import SimpleNamespace
from unittest import mock

import pytest

import dodeca
from dodeca._internal import precompiles
from dodeca.adapters import py_ecc
from support import bls12_calls, ethereum_calls, require_package
from support.bls12_calls import G1ADD, G1MSM, G2ADD, G2MSM, KZG, MAP_G1, MAP_G2, PAIRING_CHECK
from support.ethereum_calls import ADD, MUL, PAIRING, encoded

GAS = 10**7
SENDER = b"\x11" * 20
on_alt_bn128 = pytest.mark.parametrize("address", [ADD, MUL, PAIRING])
each_contract = pytest.mark.parametrize("address", [ADD, MUL, PAIRING, *bls12_calls.ADDRESSES])


def source_for(address):
    return bls12_calls if address in bls12_calls.ADDRESSES else ethereum_calls


@cache
def calls_to(address):
    return source_for(address).random_calls(address)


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
    """py-evm takes seconds to load the trusted set-up, and would do so for each call."""
    evm = library()
    with mock.patch.object(*set_up_of_py_evm()) if library is PyEvm else nullcontext():
        return [evm.call(address, data) for data in calls_to(address)]


def set_up_of_py_evm():
    module = import_module("eth.precompiles.point_evaluation")
    return module, "load_trusted_setup", cache(module.load_trusted_setup)


@each_contract
def test_random_calls(evm, address):
    expected = own_outcomes(type(evm), address)
    assert len({output for output, _, _ in expected}) >= (2 if address == KZG else 3)
    assert any(error for *_, error in expected)
    evm.install()
    for data, outcome in zip(calls_to(address), expected, strict=True):
        assert evm.call(address, data) == outcome, data.hex()


@each_contract
def test_the_public_vectors(evm, address):
    evm.install()
    for data, expected in source_for(address).public_calls(address):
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


def test_gas_on_bls12_381(evm):
    """The prices are the EIPs'. Each call is tried with just enough gas, and with one less."""
    calls = [
        (KZG, bls12_calls.evaluation(*bls12_calls.opening(5, 3, 2)), 50_000),
        (G1ADD, bytes(256), 375),
        (G1MSM, bytes(160 * 2), 2 * 12 * 949),
        (G1MSM, bytes(160 * 200), 200 * 12 * 519),
        (G2ADD, bytes(512), 600),
        (G2MSM, bytes(288 * 200), 200 * 22_500 * 524 // 1000),
        (PAIRING_CHECK, bytes(384 * 2), 37_700 + 2 * 32_600),
        (MAP_G1, bytes(64), 5500),
        (MAP_G2, bytes(128), 23_800),
    ]
    short = [evm.call(address, data, gas - 1) for address, data, gas in calls]
    assert all("OutOfGas" in error for *_, error in short)
    evm.install()
    assert [evm.call(address, data, gas - 1) for address, data, gas in calls] == short
    for address, data, gas in calls:
        assert evm.call(address, data, gas)[1:] == (gas, None)


def test_an_older_fork_gains_no_precompile(evm):
    evm.install()
    assert evm.call(G1ADD, bytes(256), fork="istanbul") == (b"", 0, None)


@pytest.fixture
def ours_ran(monkeypatch):
    """Whether dodeca computed since the last time that this was asked."""
    calls = []

    def counted(function):
        return lambda *arguments: calls.append(1) or function(*arguments)

    for name in ("run", "verify_kzg_proof"):
        monkeypatch.setattr(precompiles, name, counted(getattr(precompiles, name)))
    return lambda: bool([calls.pop() for _ in tuple(calls)])


def quick_call(address):
    """It gets as far as the arithmetic. There it fails."""
    if address == KZG:
        return bls12_calls.evaluation(bytes(48), b"\xff" * 32, bytes(32), bytes(48))
    return b"\xff" * precompiles.CONTRACTS[address].size


@each_contract
def test_who_computes(evm, address, ours_ran):
    evm.install()
    evm.install()
    ours_ran()
    evm.call(address, quick_call(address))
    assert ours_ran()
    evm.uninstall()
    if address == KZG and isinstance(evm, PyEvm):  # A call would load the set-up.
        module, ckzg = sys.modules["eth.precompiles.point_evaluation"], sys.modules["ckzg"]
        assert module.verify_kzg_proof is ckzg.verify_kzg_proof
        assert module.load_trusted_setup is ckzg.load_trusted_setup
    else:
        evm.call(address, quick_call(address))
        assert not ours_ran()


def test_a_build_without_bls12_381_leaves_it_alone(evm, ours_ran, monkeypatch):
    monkeypatch.setattr(dodeca, "curves", lambda: ["alt_bn128"])
    evm.install()
    ours_ran()
    assert evm.call(G1ADD, bytes(256))[0] == bytes(128) and not ours_ran()
    assert evm.call(ADD, b"")[0] == bytes(64) and ours_ran()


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


@on_alt_bn128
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
