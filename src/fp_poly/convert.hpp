// Between integers and digits, in constant time.
#pragma once

#include <array>
#include <cstdint>

#include "base/signed_words.hpp"
#include "fp_poly/reduce.hpp"
#include "lanes/array_lanes.hpp"

namespace dodeca::poly {

/// The digits, of magnitude 1, of a constant.
template <class Curve>
constexpr Digits<std::int64_t> constant_digits(const typename Curve::Integer& value) {
    // Take whichever of value and value − p is nearer to zero.
    auto opposite = Curve::p;
    subtract_from(opposite, value);
    const bool negate = is_less(opposite, value).bits != 0;
    auto rest = SignedWords<Curve>::from(negate ? opposite : value);
    Digits<std::int64_t> digits{};
    for (int k = 0; k < 11; ++k) {
        const std::int64_t r = radix<Curve>(k);
        rest.word[0] += r / 2;  // The quotient is rounded to nearest.
        for (int i = rest.size - 1; i >= 0; --i) {
            const std::int64_t dividend = (digits[k] << rest.word_bits) + rest.word[i];
            rest.word[i] = dividend / r;
            digits[k] = dividend % r;
        }
        digits[k] -= r / 2;
    }
    digits[11] = rest.word[0];
    for (std::int64_t& digit : digits) digit *= negate ? -1 : 1;
    return digits;
}

template <class Curve>
struct ConversionTables {
    static constexpr int chunk_bits = 16;
    static constexpr int chunks = (Curve::bits + chunk_bits - 1) / chunk_bits;

    /// Row j holds the digits of 2^(16j).
    static consteval auto make_chunk_digits() {
        std::array<Digits<double>, chunks> rows{};
        for (unsigned j = 0; j < chunks; ++j) {
            typename Curve::Integer power{};
            power[j * chunk_bits / 64] = std::uint64_t{1} << (j * chunk_bits % 64);
            const auto digits = constant_digits<Curve>(power);
            for (int k = 0; k < 12; ++k) rows[j][k] = static_cast<double>(digits[k]);
        }
        return rows;
    }

    static consteval auto make_weights() {
        Digits<SignedWords<Curve>> weights{};
        weights[0].word[0] = 1;
        for (int k = 1; k < 12; ++k) {
            weights[k] = weights[k - 1];
            for (std::int64_t& word : weights[k].word) word *= radix<Curve>(k - 1);
            weights[k].normalise();
        }
        return weights;
    }
};

/// One integer for each lane of V.
template <class Curve, class V>
using LaneIntegers = std::array<typename Curve::Integer, V::width>;

/// Takes any integers of p's length, as 16-bit chunks; returns magnitude 1.
template <class Curve, class V>
DODECA_KERNEL Digits<V> from_integers(const LaneIntegers<Curve, V>& x) {
    using Tables = ConversionTables<Curve>;
    static constexpr auto rows = Tables::make_chunk_digits();
    std::array<std::array<typename V::Scalar, V::width>, Tables::chunks> chunks;
    for (int lane = 0; lane < V::width; ++lane) {
        DODECA_UNROLL
        for (unsigned j = 0; j < Tables::chunks; ++j) {
            const std::uint64_t bits = bits_at(x[lane], j * Tables::chunk_bits, Tables::chunk_bits);
            set_secret(chunks[j][lane], static_cast<std::uint16_t>(bits));
        }
    }
    Digits<V> h = each_digit<12>([](int) DODECA_FLATTEN { return V::of(0); });
    for (unsigned j = 0; j < Tables::chunks; ++j) {
        const V chunk = V::load(chunks[j].data());
        DODECA_UNROLL
        for (int k = 0; k < 12; ++k) h[k] = mul_add(chunk, V::of(rows[j][k]), h[k]);
    }
    if constexpr (Curve::Ring::is_dense) {
        carry_dense_rest<Curve>(h, carry_dense_top<Curve>(h));
    } else {
        reduce_coefficients<Curve>(h);
    }
    return h;
}

/// Takes magnitude 1, whose values lie in (−p, p); returns the residues in [0, p).
template <class Curve, class V>
DODECA_KERNEL LaneIntegers<Curve, V> to_integers(const Digits<V>& h) {
    // A value is within (reduced[11] + 1)·weight[11], and p exceeds (v − 6)·weight[11].
    static_assert(Curve::Ring::reduced[11] + 7 <= Curve::Ring::v, "v is too small for the slack");
    constexpr auto weights = ConversionTables<Curve>::make_weights();
    LaneIntegers<Curve, V> result;
    for (int lane = 0; lane < V::width; ++lane) {
        SignedWords<Curve> sum{};
        DODECA_UNROLL
        for (int k = 0; k < 12; ++k) {
            const std::int64_t digit = to_int32(h[k][lane]);
            DODECA_UNROLL
            for (int i = 0; i < sum.size; ++i) sum.word[i] += digit * weights[k].word[i];
        }
        result[lane] = sum.canonical();
    }
    return result;
}

}  // namespace dodeca::poly
