// Lanes in plain C++. This file also defines what a lane type offers.
//
// A family of lanes L has a type L::Vec<N> for each width N. The field is written over that
// family, so one text runs on doubles, on SIMD registers and on the checker's CheckDouble.
#pragma once

#include <array>
#include <cstdint>

#include "base/compiler.hpp"
#include "base/mask.hpp"

namespace dodeca {

// What a lane needs from its scalar beyond + − ×. CheckDouble has a rule for each.

DODECA_INLINE double fused_mul_add(double a, double b, double c) { return __builtin_fma(a, b, c); }
DODECA_INLINE double select(Mask mask, double if_true, double if_false) {
    return __builtin_bit_cast(double, select(mask, __builtin_bit_cast(std::uint64_t, if_true),
                                             __builtin_bit_cast(std::uint64_t, if_false)));
}
/// The only ways into a lane for a value that is not a constant.
DODECA_INLINE void set_secret(double& x, std::int32_t residue) { x = residue; }
DODECA_INLINE void set_secret(double& x, std::uint16_t chunk) { x = chunk; }
/// The only way out.
DODECA_INLINE std::int32_t to_int32(double x) { return static_cast<std::int32_t>(x); }

/// N scalars. If `Fused`, mul_add rounds once.
template <class T, int N, bool Fused>
struct alignas(N > 1 ? 16 : 8) ArrayVec {
    using Scalar = T;
    static constexpr int width = N;
    static constexpr bool fused = Fused;

    std::array<T, N> lane;

    template <class Fn>
    DODECA_INLINE static ArrayVec generate(Fn value_at) {
        ArrayVec result;
        DODECA_UNROLL
        for (int k = 0; k < N; ++k) result.lane[k] = value_at(k);
        return result;
    }

    /// The constants `values`, repeated to fill the lanes.
    template <class... Numbers>
    DODECA_INLINE static ArrayVec of(Numbers... values) {
        const std::array list{static_cast<double>(values)...};
        return generate([&](int k) DODECA_FLATTEN { return T(list[k % sizeof...(values)]); });
    }
    DODECA_INLINE static ArrayVec broadcast(const T& x) {
        return generate([&](int) DODECA_FLATTEN { return x; });
    }
    DODECA_INLINE static ArrayVec load(const T* from) {
        return generate([&](int k) DODECA_FLATTEN { return from[k]; });
    }
    /// Two scalars, repeated to fill the lanes.
    DODECA_INLINE static ArrayVec load_pair(const T* from) {
        return generate([&](int k) DODECA_FLATTEN { return from[k % 2]; });
    }
    DODECA_INLINE static ArrayVec from_table(const double* constants) {
        return generate([&](int k) DODECA_FLATTEN { return T(constants[k]); });
    }
    DODECA_INLINE static ArrayVec from_secrets(const std::int32_t* from) {
        ArrayVec result;
        for (int k = 0; k < N; ++k) set_secret(result.lane[k], from[k]);
        return result;
    }
    DODECA_INLINE void store(T* to) const {
        DODECA_UNROLL
        for (int k = 0; k < N; ++k) to[k] = lane[k];
    }
    DODECA_INLINE const T& operator[](int k) const { return lane[k]; }

    DODECA_INLINE friend ArrayVec operator-(const ArrayVec& a) { return a.with_signs<-1>(); }
    DODECA_INLINE friend ArrayVec operator+(const ArrayVec& a, const ArrayVec& b) {
        return generate([&](int k) DODECA_FLATTEN { return a[k] + b[k]; });
    }
    DODECA_INLINE friend ArrayVec operator-(const ArrayVec& a, const ArrayVec& b) {
        return generate([&](int k) DODECA_FLATTEN { return a[k] - b[k]; });
    }
    DODECA_INLINE friend ArrayVec operator*(const ArrayVec& a, const ArrayVec& b) {
        return generate([&](int k) DODECA_FLATTEN { return a[k] * b[k]; });
    }
    /// a·b + c.
    DODECA_INLINE friend ArrayVec mul_add(const ArrayVec& a, const ArrayVec& b, const ArrayVec& c) {
        if constexpr (Fused) {
            return generate([&](int k) DODECA_FLATTEN { return fused_mul_add(a[k], b[k], c[k]); });
        } else {
            return a * b + c;
        }
    }
    /// c − a·b.
    DODECA_INLINE friend ArrayVec mul_sub(const ArrayVec& a, const ArrayVec& b, const ArrayVec& c) {
        return Fused ? mul_add(-a, b, c) : c - a * b;
    }
    DODECA_INLINE friend ArrayVec blend(Mask mask, const ArrayVec& a, const ArrayVec& b) {
        return generate([&](int k) DODECA_FLATTEN { return select(mask, a[k], b[k]); });
    }

    /// Negates the lanes whose sign, repeated like the constants of `of`, is −1.
    template <int... Signs>
    DODECA_INLINE ArrayVec with_signs() const {
        constexpr std::array signs{Signs...};
        return generate([&](int k) DODECA_FLATTEN {
            return signs[k % sizeof...(Signs)] < 0 ? -lane[k] : lane[k];
        });
    }

    /// Picks lanes by number: 0 to N − 1 from this vector, and N to 2N − 1 from `other`.
    template <int... From>
    DODECA_INLINE ArrayVec<T, sizeof...(From), Fused> shuffle_with(const ArrayVec& other) const {
        return {{(From < N ? lane[From % N] : other[From % N])...}};
    }
};

template <class T, bool Fused>
struct ArrayLanes {
    static constexpr bool fused = Fused;
    template <int N>
    using Vec = ArrayVec<T, N, Fused>;
};

}  // namespace dodeca
