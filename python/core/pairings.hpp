// One pairing, a batch and a product.
#pragma once

#include "calls.hpp"

namespace dodeca::python {

inline dodeca_pair_input pair_of(nb::handle p, nb::handle q) {
    if (array_in<std::uint8_t>(q).size() == sizeof(dodeca_g2)) {
        return {as<dodeca_g1>(p), as<dodeca_g2>(q), nullptr};
    }
    return {as<dodeca_g1>(p), nullptr, as<dodeca_g2_prepared>(q)};
}

/// Returns `body(pairs, count)`.
template <class Body>
nb::object with_pairs(const nb::tuple& ps, const nb::tuple& qs, Body body) {
    const std::size_t count = ps.size();
    if (qs.size() != count) throw nb::value_error("the lists differ in length");
    nb::object result;
    make<dodeca_pair_input>(count, [&](dodeca_pair_input* pairs) {
        for (std::size_t k = 0; k < count; ++k) pairs[k] = pair_of(ps[k], qs[k]);
        result = body(pairs, count);
    });
    return result;
}

/// The values, end to end.
inline nb::object pair_batch(Bytes curve, const nb::tuple& ps, const nb::tuple& qs, int threads) {
    return with_pairs(ps, qs, [&](const dodeca_pair_input* pairs, std::size_t count) {
        return make<dodeca_gt>(count, [&](dodeca_gt* out) {
            run_without_gil(dodeca_pair_batch, as<dodeca_curve>(curve), out, pairs, count, threads);
        });
    });
}

/// The product of the pairings, or a C int that says whether it is 1.
template <auto function>
nb::object product(Bytes curve, Bytes encoded, const nb::tuple& ps, const nb::tuple& qs) {
    return with_pairs(ps, qs, [&](const dodeca_pair_input* pairs, std::size_t count) {
        return call(function, curve, data(encoded), encoded.size(), pairs, count);
    });
}

inline nb::object pair(Bytes curve, Bytes p, Bytes q) {
    const dodeca_pair_input input = pair_of(p, q);
    return input.q != nullptr ? call(dodeca_pair, curve, input.p, input.q)
                              : call(dodeca_pair_prepared, curve, input.p, input.prepared);
}

inline void bind_pairings(nb::module_& module) {
    module
        .def("prepare",
             [](Bytes c, Bytes q) { return call(dodeca_g2_prepare, c, as<dodeca_g2>(q)); })
        .def("to_mcl", [](Bytes c, Bytes a) { return call(dodeca_gt_to_mcl, c, as<dodeca_gt>(a)); })
        .def("pair", pair)
        .def("pair_batch", pair_batch)
        .def("pair_product", product<dodeca_pair_product_encoded>)
        .def("pairing_check", product<dodeca_pairing_check_encoded>);
}

}  // namespace dodeca::python
