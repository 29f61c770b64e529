// The plain form of dodeca.h, into which every format is read, and the curves that have one.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "encoding/numbers.hpp"

namespace dodeca::groth16 {

using api::Bytes;
using api::CurveRecord;
using api::Engine;
using api::is_infinity_vartime;
using api::Number;

inline constexpr std::size_t word_bytes = DODECA_GROTH16_INPUT_BYTES;
inline constexpr std::size_t name_bytes = 16;
inline constexpr std::size_t count_bytes = 4;

/// A file can be measured by this even in a build that lacks the curve.
struct Curve {
    const char* name;
    std::size_t field_bytes;
    const char* lookalikes;  ///< The curves whose files have the same sizes.
};

inline constexpr std::array<Curve, 2> curves{{
    {"alt_bn128", 32, "alt_bn128"},
    {"bls12_381", 48, "BLS12-381 or BLS12-377"},
}};

/// No input is reduced modulo r, or one proof would serve several.
inline bool is_input(const CurveRecord& curve, const Number& x) {
    return is_less(x, curve.r).bits != 0;
}

/// Takes bytes for as long as they fit, and counts them all.
class Output {
   public:
    explicit Output(std::span<std::uint8_t> room = {}) : room_(room) {}

    [[nodiscard]] std::size_t size() const { return size_; }

    /// The room for the next bytes, or none.
    std::span<std::uint8_t> next(std::size_t count) {
        size_ += count;
        return size_ <= room_.size() ? room_.subspan(size_ - count, count) : room_.first(0);
    }

   private:
    std::span<std::uint8_t> room_;
    std::size_t size_ = 0;
};

/// Goes through a plain form that a reader wrote, and so checks nothing.
class Plain {
   public:
    Plain(const CurveRecord& curve, const std::uint8_t* bytes) : curve_(&curve), bytes_(bytes) {}

    template <class Object>
    Object point() {
        const auto numbers = api::read_numbers<Object>(*curve_, bytes_, api::numbers_in<Object>);
        skip<Object>(1);
        return api::make_object<Object>(*curve_, numbers);
    }

    template <class Object>
    Plain& skip(std::size_t points) {
        bytes_ += points * api::encoded_size<Object>(*curve_);
        return *this;
    }

    Plain& skip_counts(std::size_t counts) {
        bytes_ += counts * count_bytes;
        return *this;
    }

    /// A count or a place.
    std::size_t count() {
        const Number number = api::read_big_endian({bytes_, count_bytes});
        skip_counts(1);
        return static_cast<std::size_t>(number[0]);
    }

   private:
    const CurveRecord* curve_;
    const std::uint8_t* bytes_;
};

}  // namespace dodeca::groth16
