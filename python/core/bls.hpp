// BLS signatures. A key or a signature is its encoding, or a tuple that holds the struct of a
// point.
#pragma once

#include <array>

#include "calls.hpp"

namespace dodeca::python {
namespace bls {

inline nb::object new_scheme(Bytes curve, unsigned kind, unsigned keys, unsigned hash,
                             nb::handle tag) {
    const auto bytes =
        tag.is_none() ? std::span<const std::uint8_t>() : array_in<std::uint8_t>(tag);
    return call(dodeca_bls_init, curve, static_cast<dodeca_bls_kind>(kind),
                static_cast<dodeca_bls_keys>(keys), static_cast<dodeca_hash>(hash), bytes.data(),
                bytes.size());
}

inline dodeca_bls_info info_of(Bytes scheme) {
    dodeca_bls_info info;
    check(dodeca_bls_scheme_info(as<dodeca_bls>(scheme), &info));
    return info;
}

inline nb::object keygen(Bytes scheme, Bytes seed, Bytes info) {
    return make<dodeca_scalar>(1, [&](dodeca_scalar* out) {
        run_without_gil(dodeca_bls_keygen, as<dodeca_bls>(scheme), out, data(seed), seed.size(),
                        data(info), info.size());
    });
}

/// The `size` bytes that `function(scheme, output, size, secret, args...)` writes.
template <class Function, class... Args>
nb::object from_secret(Function function, Bytes scheme, std::size_t size, Bytes secret,
                       Args... args) {
    return make<std::uint8_t>(size, [&](std::uint8_t* out) {
        run_without_gil(function, as<dodeca_bls>(scheme), out, size, as<dodeca_scalar>(secret),
                        args...);
    });
}

inline nb::object public_key(Bytes scheme, Bytes secret) {
    return from_secret(dodeca_bls_public_key, scheme, info_of(scheme).key_bytes, secret);
}

inline nb::object sign(Bytes scheme, Bytes secret, Bytes message) {
    return from_secret(dodeca_bls_sign, scheme, info_of(scheme).signature_bytes, secret,
                       data(message), message.size());
}

inline nb::object prove_possession(Bytes scheme, Bytes secret) {
    return from_secret(dodeca_bls_prove_possession, scheme, info_of(scheme).signature_bytes,
                       secret);
}

inline nb::object decode_key(Bytes scheme, bool is_in_g1, Bytes bytes) {
    const auto decode = [&](dodeca_g1* g1, dodeca_g2* g2) {
        run_without_gil(dodeca_bls_decode_key, as<dodeca_bls>(scheme), g1, g2, data(bytes),
                        bytes.size());
    };
    return is_in_g1 ? make<dodeca_g1>(1, [&](dodeca_g1* out) { decode(out, nullptr); })
                    : make<dodeca_g2>(1, [&](dodeca_g2* out) { decode(nullptr, out); });
}

inline dodeca_bls_point point_of(nb::handle given) {
    if (!nb::isinstance<nb::tuple>(given)) {
        const auto bytes = array_in<std::uint8_t>(given);
        return {bytes.data(), bytes.size(), nullptr};
    }
    const nb::object point = given[0];
    if (array_in<std::uint8_t>(point).size() == sizeof(dodeca_g1))
        return {nullptr, 0, as<dodeca_g1>(point)};
    return {nullptr, 0, as<dodeca_g2>(point)};
}

/// A tuple of a key and a message, and maybe more.
inline dodeca_bls_signed signed_of(nb::handle given) {
    if (!nb::isinstance<nb::tuple>(given)) throw nb::type_error("expected a tuple");
    const auto message = array_in<std::uint8_t>(given[1]);
    return {point_of(given[0]), message.data(), message.size()};
}

/// A tuple of a key, a message and a signature.
inline dodeca_bls_claim claim_of(nb::handle given) {
    return {signed_of(given), point_of(given[2])};
}

/// Returns `body(array, count)`, for the array of what `convert` makes of each item.
template <class T, class Body>
nb::object with_array(const nb::tuple& items, T (*convert)(nb::handle), Body body) {
    nb::object result;
    make<T>(items.size(), [&](T* array) {
        for (std::size_t k = 0; k < items.size(); ++k) array[k] = convert(items[k]);
        result = body(array, items.size());
    });
    return result;
}

/// The status and the culprit of `function(scheme, args..., &culprit)`. A fault of the call raises.
template <class Function, class... Args>
nb::object judge(Function function, Bytes scheme, Args... args) {
    std::size_t culprit = 0;
    const dodeca_status status = without_gil(function, as<dodeca_bls>(scheme), args..., &culprit);
    if (status < DODECA_ERROR_LENGTH) check(status);
    return nb::make_tuple(static_cast<int>(status), culprit);
}

/// The sum, which means nothing after a fault, and what `judge` gives.
inline nb::object aggregate(Bytes scheme, const nb::tuple& signatures) {
    return with_array(
        signatures, point_of, [&](const dodeca_bls_point* points, std::size_t count) -> nb::object {
            std::array<std::uint8_t, DODECA_BLS_MAX_BYTES> out{};
            const nb::object report =
                judge(dodeca_bls_aggregate, scheme, out.data(), out.size(), points, count);
            const nb::object sum = bytes_of(out.data(), info_of(scheme).signature_bytes);
            return sum.is_valid() ? nb::make_tuple(sum, report) : sum;
        });
}

inline nb::object verify(Bytes scheme, const nb::tuple& given) {
    const dodeca_bls_claim claim = claim_of(given);
    return judge(dodeca_bls_verify, scheme, &claim);
}

inline nb::object verify_possession(Bytes scheme, nb::handle key, nb::handle proof) {
    const dodeca_bls_point key_point = point_of(key);
    const dodeca_bls_point proof_point = point_of(proof);
    return judge(dodeca_bls_verify_possession, scheme, &key_point, &proof_point);
}

inline nb::object fast_aggregate_verify(Bytes scheme, const nb::tuple& keys, Bytes message,
                                        nb::handle signature) {
    const dodeca_bls_point sum = point_of(signature);
    return with_array(keys, point_of, [&](const dodeca_bls_point* points, std::size_t count) {
        return judge(dodeca_bls_fast_aggregate_verify, scheme, points, count, data(message),
                     message.size(), &sum);
    });
}

inline nb::object aggregate_verify(Bytes scheme, const nb::tuple& pairs, nb::handle signature) {
    const dodeca_bls_point sum = point_of(signature);
    const std::size_t size = dodeca_bls_scratch(as<dodeca_bls>(scheme), pairs.size());
    return with_array(pairs, signed_of, [&](const dodeca_bls_signed* list, std::size_t count) {
        return with_scratch(size, [&](void* scratch) {
            return judge(dodeca_bls_aggregate_verify, scheme, list, count, &sum, scratch, size);
        });
    });
}

/// The status of each claim, as C ints. The system supplies the seed of the weights.
inline nb::object verify_many(Bytes scheme, const nb::tuple& given) {
    const std::size_t size = dodeca_bls_scratch(as<dodeca_bls>(scheme), given.size());
    return with_array(given, claim_of, [&](const dodeca_bls_claim* claims, std::size_t count) {
        return with_scratch(size, [&](void* scratch) {
            return make<dodeca_status>(count, [&](dodeca_status* verdicts) {
                const dodeca_status status =
                    without_gil(dodeca_bls_verify_many, as<dodeca_bls>(scheme), verdicts, claims,
                                count, nullptr, scratch, size);
                if (status != DODECA_ERROR_WRONG_SIGNATURE) check(status);
            });
        });
    });
}

}  // namespace bls

inline void bind_bls(nb::module_& module) {
    module.def_submodule("bls")
        .def("new_scheme", bls::new_scheme, nb::arg(), nb::arg(), nb::arg(), nb::arg(),
             nb::arg().none())
        .def("format", [](Bytes scheme) { return static_cast<int>(bls::info_of(scheme).format); })
        .def("decode_secret",
             [](Bytes c, Bytes k) { return call(dodeca_scalar_decode, c, data(k), k.size()); })
        .def("encode_secret",
             [](Bytes c, Bytes k) {
                 return call_for_bytes(dodeca_scalar_encode, c, info_of(c).order_bytes,
                                       as<dodeca_scalar>(k));
             })
        .def("keygen", bls::keygen)
        .def("public_key", bls::public_key)
        .def("sign", bls::sign)
        .def("prove_possession", bls::prove_possession)
        .def("decode_key", bls::decode_key)
        .def("aggregate", bls::aggregate)
        .def("verify", bls::verify)
        .def("verify_possession", bls::verify_possession)
        .def("fast_aggregate_verify", bls::fast_aggregate_verify)
        .def("aggregate_verify", bls::aggregate_verify)
        .def("verify_many", bls::verify_many);
}

}  // namespace dodeca::python
