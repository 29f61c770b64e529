// Lanes in SIMD registers, through the vector extension of GCC and Clang.
// Each member does what its namesake in array_lanes.hpp does.
#pragma once

#include <array>
#include <type_traits>
#include <utility>

#include "lanes/array_lanes.hpp"

namespace dodeca {

template <int N>
struct Register;
template <>
struct Register<2> {
    using Doubles [[gnu::vector_size(16)]] = double;
    using Words [[gnu::vector_size(16)]] = std::uint64_t;
    using Integers [[gnu::vector_size(8)]] = std::int32_t;
};
template <>
struct Register<4> {
    using Doubles [[gnu::vector_size(32)]] = double;
    using Words [[gnu::vector_size(32)]] = std::uint64_t;
    using Integers [[gnu::vector_size(16)]] = std::int32_t;
};
template <>
struct Register<8> {
    using Doubles [[gnu::vector_size(64)]] = double;
    using Words [[gnu::vector_size(64)]] = std::uint64_t;
    using Integers [[gnu::vector_size(32)]] = std::int32_t;
};

/// An instruction set says whether mul_add is `fused`, and if so supplies `fma` on registers. For
/// more than two lanes it supplies `load_pair` too. This one is whatever the compiler makes of it.
struct PlainIsa {
    static constexpr bool fused = false;
};

template <class Isa, int N>
struct RegisterVec {
    using Scalar = double;
    using Doubles = typename Register<N>::Doubles;
    using Words = typename Register<N>::Words;
    static constexpr int width = N;
    static constexpr bool fused = Isa::fused;

    Doubles raw;

    template <class... Numbers>
    DODECA_INLINE static RegisterVec of(Numbers... values) {
        const std::array list{static_cast<double>(values)...};
        return [&]<std::size_t... K>(std::index_sequence<K...>) DODECA_FLATTEN {
            return RegisterVec{Doubles{list[K % sizeof...(values)]...}};
        }(std::make_index_sequence<N>{});
    }
    DODECA_INLINE static RegisterVec broadcast(const double& x) { return of(x); }
    DODECA_INLINE static RegisterVec load(const double* from) {
        RegisterVec result;
        __builtin_memcpy(&result.raw, from, sizeof(Doubles));
        return result;
    }
    DODECA_INLINE static RegisterVec load_pair(const double* from) {
        if constexpr (N == 2) {
            return load(from);
        } else {
            RegisterVec result;
            Isa::load_pair(result.raw, from);
            return result;
        }
    }
    DODECA_INLINE static RegisterVec from_table(const double* constants) { return load(constants); }
    DODECA_INLINE static RegisterVec from_secrets(const std::int32_t* from) {
        typename Register<N>::Integers integers;
        __builtin_memcpy(&integers, from, sizeof integers);
        return {__builtin_convertvector(integers, Doubles)};
    }
    DODECA_INLINE void store(double* to) const { __builtin_memcpy(to, &raw, sizeof(Doubles)); }
    DODECA_INLINE double operator[](int k) const { return raw[k]; }

    DODECA_INLINE friend RegisterVec operator-(RegisterVec a) { return {-a.raw}; }
    DODECA_INLINE friend RegisterVec operator+(RegisterVec a, RegisterVec b) {
        return {a.raw + b.raw};
    }
    DODECA_INLINE friend RegisterVec operator-(RegisterVec a, RegisterVec b) {
        return {a.raw - b.raw};
    }
    DODECA_INLINE friend RegisterVec operator*(RegisterVec a, RegisterVec b) {
        return {a.raw * b.raw};
    }
    DODECA_INLINE friend RegisterVec mul_add(RegisterVec a, RegisterVec b, RegisterVec c) {
        if constexpr (Isa::fused) {
            return {Isa::fma(a.raw, b.raw, c.raw)};
        } else {
            return a * b + c;
        }
    }
    DODECA_INLINE friend RegisterVec mul_sub(RegisterVec a, RegisterVec b, RegisterVec c) {
        return Isa::fused ? mul_add(-a, b, c) : c - a * b;
    }
    DODECA_INLINE friend RegisterVec blend(Mask mask, RegisterVec a, RegisterVec b) {
        return from_words(b.words() ^ ((a.words() ^ b.words()) & mask.bits));
    }

    template <int... Signs>
    DODECA_INLINE RegisterVec with_signs() const {
        return from_words(words() ^ of((Signs < 0 ? -0.0 : 0.0)...).words());
    }

    template <int... From>
    DODECA_INLINE auto shuffle_with(RegisterVec other) const {
        if constexpr (sizeof...(From) == 1) {
            return ArrayVec<double, 1, Isa::fused>{{(From < N ? *this : other)[From % N]...}};
        } else {
            return RegisterVec<Isa, sizeof...(From)>{
                __builtin_shufflevector(raw, other.raw, From...)};
        }
    }

    // Bitwise operations, for qhasm kernels. The checker has no rule for them.
    DODECA_INLINE friend RegisterVec operator&(RegisterVec a, RegisterVec b) {
        return from_words(a.words() & b.words());
    }
    DODECA_INLINE friend RegisterVec operator|(RegisterVec a, RegisterVec b) {
        return from_words(a.words() | b.words());
    }
    DODECA_INLINE friend RegisterVec operator^(RegisterVec a, RegisterVec b) {
        return from_words(a.words() ^ b.words());
    }

    DODECA_INLINE Words words() const { return __builtin_bit_cast(Words, raw); }
    DODECA_INLINE static RegisterVec from_words(Words w) {
        return {__builtin_bit_cast(Doubles, w)};
    }
};

template <class Isa>
struct RegisterLanes {
    static constexpr bool fused = Isa::fused;
    template <int N>
    using Vec = std::conditional_t<N == 1, ArrayVec<double, 1, Isa::fused>,
                                   RegisterVec<Isa, (N > 1 ? N : 2)>>;
};

}  // namespace dodeca
