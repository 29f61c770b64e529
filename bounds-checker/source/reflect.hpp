// Visits the field values in a struct, and the scalars in a field value.
#pragma once

#include <array>
#include <cstddef>

#include "base/limbs.hpp"
#include "field/value.hpp"
#include "fp_rns/residues.hpp"
#include "kernel/quadratic.hpp"

namespace dodeca::check {

struct Anything {
    template <class T>
    operator T() const;  // NOLINT(*-explicit-*)
};

/// Calls `visit(value)` on each. A struct with any other kind of member does not compile.
template <class T, class Visit>
void each_value(T& x, Visit visit) {
    if constexpr (FieldValue<T>) {
        visit(x);
    } else if constexpr (requires { T{Anything{}, Anything{}, Anything{}}; }) {
        auto& [first, second, third] = x;
        each_value(first, visit);
        each_value(second, visit);
        each_value(third, visit);
    } else {
        auto& [first, second] = x;
        each_value(first, visit);
        each_value(second, visit);
    }
}

/// Calls `visit(part, k, scalar)` on digit k of each coefficient over Fp in turn. The visitor may
/// change the scalar. Returns the number of the next part.
template <class V, std::size_t N, class Visit>
int each_scalar(std::array<V, N>& digits, Visit visit, int first_part = 0) {
    for (int lane = 0; lane < V::width; ++lane) {
        for (std::size_t k = 0; k < N; ++k) {
            std::array<typename V::Scalar, V::width> lanes;
            digits[k].store(lanes.data());
            visit(first_part + lane, k, lanes[lane]);
            digits[k] = V::load(lanes.data());
        }
    }
    return first_part + V::width;
}

/// The residues of an element count as its digits.
template <class Bases, class V, class Visit>
int each_scalar(rns::Residues<Bases, V>& slices, Visit visit, int first_part = 0) {
    std::array<typename V::Scalar, V::width> lanes;
    for (std::size_t s = 0; s < slices.size(); ++s) {
        slices[s].store(lanes.data());
        for (int lane = 0; lane < V::width; ++lane)
            visit(first_part, s * V::width + lane, lanes[lane]);
        slices[s] = V::load(lanes.data());
    }
    return first_part + 1;
}

template <std::size_t N, class Visit>
int each_scalar(Limbs<N>& limbs, Visit visit, int first_part = 0) {
    for (std::size_t k = 0; k < N; ++k) visit(first_part, k, limbs[k]);
    return first_part + 1;
}

template <class T, class Visit>
int each_scalar(Quadratic<T>& x, Visit visit, int first_part = 0) {
    return each_scalar(x.high, visit, each_scalar(x.low, visit, first_part));
}

}  // namespace dodeca::check
