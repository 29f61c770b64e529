// Bounds, as the compiler follows them through a formula.
#pragma once

#include <algorithm>
#include <array>

namespace dodeca {

/// A bound for each coefficient over Fp: one for Fp, two for Fp2 (real, imaginary), four for Fp4.
/// It counts magnitudes in an element and units in a wide value.
///
/// Bounds add and multiply as the field does, but with every sign taken as plus.
struct Bound {
    int part[4];  // NOLINT(*-avoid-c-arrays): older compilers need a plain template argument.

    static constexpr Bound uniform(int degree, int size) {
        Bound result{};
        for (int k = 0; k < degree; ++k) result.part[k] = size;
        return result;
    }

    [[nodiscard]] constexpr int largest() const {
        return std::max({part[0], part[1], part[2], part[3]});
    }

    /// The bounds of the two coefficients over the field below.
    [[nodiscard]] constexpr Bound low(int degree) const {
        return {{part[0], degree == 4 ? part[1] : 0}};
    }
    [[nodiscard]] constexpr Bound high(int degree) const {
        return degree == 4 ? Bound{{part[2], part[3]}} : Bound{{part[1]}};
    }
    static constexpr Bound join(int degree, Bound low, Bound high) {
        return degree == 4 ? Bound{{low.part[0], low.part[1], high.part[0], high.part[1]}}
                           : Bound{{low.part[0], high.part[0]}};
    }

    friend constexpr Bound operator+(Bound a, Bound b) {
        for (int k = 0; k < 4; ++k) a.part[k] += b.part[k];
        return a;
    }
    friend constexpr Bound operator*(int factor, Bound a) {
        for (int& size : a.part) size *= factor;
        return a;
    }
    friend constexpr Bound operator-(Bound a, Bound b) { return a + -1 * b; }
    friend constexpr Bound upper(Bound a, Bound b) {
        for (int k = 0; k < 4; ++k) a.part[k] = std::max(a.part[k], b.part[k]);
        return a;
    }
    friend constexpr bool operator==(const Bound&, const Bound&) = default;
};

constexpr int absolute(int x) { return x < 0 ? -x : x; }

/// The bound of a product in Fp, Fp2 or Fp4 = Fp2[s]/(s² − ξ).
template <class Curve>
constexpr Bound product_bound(Bound a, Bound b) {
    const auto in_fp2 = [](Bound x, Bound y) {
        return Bound{{x.part[0] * y.part[0] + absolute(Curve::i_squared) * x.part[1] * y.part[1],
                      x.part[0] * y.part[1] + x.part[1] * y.part[0]}};
    };
    const Bound xi{{absolute(Curve::xi_re), absolute(Curve::xi_im)}};
    return Bound::join(4, in_fp2(a.low(4), b.low(4)) + in_fp2(xi, in_fp2(a.high(4), b.high(4))),
                       in_fp2(a.low(4), b.high(4)) + in_fp2(a.high(4), b.low(4)));
}

/// The bound after multiplying by ξ in Fp2, or by s in Fp4.
template <class Curve>
constexpr Bound turned_bound(int degree, Bound a) {
    const Bound xi{{absolute(Curve::xi_re), absolute(Curve::xi_im)}};
    return product_bound<Curve>(a, degree == 4 ? Bound{{0, 0, 1, 0}} : xi);
}

}  // namespace dodeca
