// Ethereum's precompiled contracts.
#pragma once

#include <array>

#include "calls.hpp"

namespace dodeca::python {

/// A precompiled contract of Ethereum, whose output has this size.
template <auto contract, std::size_t size>
nb::object precompile(Bytes curve, Bytes input) {
    return call_for_bytes(contract, curve, size, data(input), input.size());
}

inline nb::object new_eth() {
    return make<dodeca_eth>(1, [](dodeca_eth* out) {
        std::memset(out, 0, sizeof *out);
        run_without_gil(dodeca_eth_init, out, nullptr);
    });
}

/// The output, or where the call fails the status and the offset of the fault.
inline nb::object precompile_at(Bytes memory, unsigned address, Bytes input) {
    const auto* eth = as<dodeca_eth>(memory);
    const std::size_t size = dodeca_eth_precompile_scratch(eth, address, input.size());
    return with_scratch(size, [&](void* scratch) -> nb::object {
        std::array<std::uint8_t, DODECA_ETH_MAX_OUTPUT_BYTES> out;
        std::size_t written = 0;
        std::size_t offset = 0;
        const dodeca_status status =
            without_gil(dodeca_eth_precompile_vartime, eth, out.data(), out.size(), &written,
                        address, data(input), input.size(), scratch, size, &offset);
        if (status >= DODECA_ERROR_LENGTH) return nb::make_tuple(static_cast<int>(status), offset);
        check(status);
        return bytes_of(out.data(), written);
    });
}

inline bool verify_kzg_proof(Bytes eth, Bytes commitment, Bytes z, Bytes y, Bytes proof) {
    using Point = std::array<std::uint8_t, DODECA_KZG_POINT_BYTES>;
    using Scalar = std::array<std::uint8_t, DODECA_KZG_SCALAR_BYTES>;
    const dodeca_status status =
        without_gil(dodeca_eth_verify_kzg_proof, as<dodeca_eth>(eth), as<Point>(commitment)->data(),
                    as<Scalar>(z)->data(), as<Scalar>(y)->data(), as<Point>(proof)->data());
    if (status != DODECA_ERROR_WRONG_PROOF) check(status);
    return status == DODECA_OK;
}

inline void bind_eth(nb::module_& module) {
    module.def("new_eth", new_eth)
        .def("precompile", precompile_at)
        .def("verify_kzg_proof", verify_kzg_proof)
        .def("ecadd", precompile<dodeca_eth_ecadd, DODECA_ETH_POINT_BYTES>)
        .def("ecmul", precompile<dodeca_eth_ecmul, DODECA_ETH_POINT_BYTES>)
        .def("ecadd_vartime", precompile<dodeca_eth_ecadd_vartime, DODECA_ETH_POINT_BYTES>)
        .def("ecmul_vartime", precompile<dodeca_eth_ecmul_vartime, DODECA_ETH_POINT_BYTES>)
        .def("ecpairing", precompile<dodeca_eth_ecpairing, DODECA_ETH_WORD_BYTES>);
}

}  // namespace dodeca::python
