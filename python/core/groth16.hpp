// The Groth16 verifier, and its readers of binary files.
#pragma once

#include <array>

#include "calls.hpp"

namespace dodeca::python {
namespace groth16 {

inline nb::tuple fields_of(const dodeca_groth16_fault& fault) {
    const auto text = [](const char* name) { return name != nullptr ? name : ""; };
    return nb::make_tuple(static_cast<int>(fault.status), static_cast<int>(fault.part), fault.found,
                          text(fault.format), text(fault.curve), text(fault.message));
}

/// The plain form of a file, and the fields of the fault. Empty bytes are no curve.
inline nb::object read_part(Bytes curve, unsigned part, Bytes file, unsigned likely) {
    const Curve on = curve.size() != 0 ? as<dodeca_curve>(curve) : nullptr;
    const std::size_t size = 2 * file.size() + 16;
    return with_scratch(size, [&](char* room) -> nb::object {
        auto* bytes = reinterpret_cast<std::uint8_t*>(room);
        std::size_t written = 0;
        dodeca_groth16_fault fault;
        without_gil(dodeca_groth16_read_vartime, on, bytes, size, &written,
                    static_cast<dodeca_groth16_part>(part), data(file), file.size(),
                    static_cast<dodeca_format>(likely), &fault);
        const auto plain = bytes_of(bytes, written);
        return plain.is_valid() ? nb::make_tuple(plain, fields_of(fault)) : plain;
    });
}

/// The memory of a key, and the fields of the fault.
inline nb::object new_key(Bytes curve, Bytes file, unsigned options) {
    const std::size_t size = dodeca_groth16_key_size(data(file), file.size(), options);
    dodeca_groth16_fault fault;
    const nb::object key = make<char>(size, [&](char* out) {
        without_gil(dodeca_groth16_key_init_vartime, as<dodeca_curve>(curve),
                    reinterpret_cast<dodeca_groth16_key*>(out), size, data(file), file.size(),
                    options, &fault);
    });
    return key.is_valid() ? nb::make_tuple(key, fields_of(fault)) : key;
}

inline const dodeca_groth16_key* key_in(Bytes memory) {
    return reinterpret_cast<const dodeca_groth16_key*>(array_in<std::uint64_t>(memory).data());
}

inline dodeca_groth16_claim claim_of(nb::handle proof, nb::handle inputs) {
    using Word = std::array<std::uint8_t, DODECA_GROTH16_INPUT_BYTES>;
    const auto bytes = array_in<std::uint8_t>(proof);
    return {bytes.data(), bytes.size(), array_in<std::uint8_t>(inputs).data(),
            array_in<Word>(inputs).size()};
}

inline nb::object verify(Bytes key, Bytes proof, Bytes inputs) {
    const dodeca_groth16_claim claim = claim_of(proof, inputs);
    const std::size_t size = dodeca_groth16_scratch(key_in(key), 1);
    return with_scratch(size, [&](void* scratch) {
        dodeca_groth16_fault fault;
        without_gil(dodeca_groth16_verify, key_in(key), &claim, scratch, size, &fault);
        return fields_of(fault);
    });
}

/// The status of each claim, as C ints.
inline nb::object verify_many(Bytes key, const nb::tuple& proofs, const nb::tuple& inputs,
                              Bytes seed) {
    using Seed = std::array<std::uint8_t, DODECA_GROTH16_SEED_BYTES>;
    const std::size_t count = proofs.size();
    if (inputs.size() != count) throw nb::value_error("the lists differ in length");
    const std::size_t size = dodeca_groth16_scratch(key_in(key), count);
    nb::object result;
    make<dodeca_groth16_claim>(count, [&](dodeca_groth16_claim* claims) {
        for (std::size_t k = 0; k < count; ++k) claims[k] = claim_of(proofs[k], inputs[k]);
        result = with_scratch(size, [&](void* scratch) {
            return make<dodeca_status>(count, [&](dodeca_status* verdicts) {
                const dodeca_status status =
                    without_gil(dodeca_groth16_verify_many, key_in(key), verdicts, claims, count,
                                as<Seed>(seed)->data(), scratch, size);
                if (status != DODECA_ERROR_WRONG_PROOF) check(status);
            });
        });
    });
    return result;
}

}  // namespace groth16

inline void bind_groth16(nb::module_& module) {
    module.def_submodule("groth16")
        .def("read", groth16::read_part)
        .def("new_key", groth16::new_key)
        .def("verify", groth16::verify)
        .def("verify_many", groth16::verify_many);
}

}  // namespace dodeca::python
