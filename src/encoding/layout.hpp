// Other libraries' formats of points. Each is a rearrangement of our own bytes, with flags in the
// top bits of one coordinate.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <string_view>

#include "dispatch/transfer.hpp"
#include "encoding/members.hpp"

namespace dodeca::api {

/// The flags of infinity, and of a point with either sign of y.
struct Flags {
    std::uint8_t infinity, positive, negative;
};

struct Format {
    std::uint8_t flag_bits;
    /// Then the bytes of each coordinate are reversed, and the last one has the flags.
    bool is_little_endian;
    /// y is negative if its real part is odd. Otherwise, if it is the larger of ±y.
    bool signs_by_parity;
    Flags compressed, uncompressed;
};

/// In the order of dodeca_format, after our own.
inline constexpr std::array<Format, 5> foreign_formats{{
    {0xc0, false, false, {0x40, 0x80, 0xc0}, {}},                  // gnark
    {0xc0, true, false, {0x40, 0x00, 0x80}, {0x40, 0x00, 0x80}},   // arkworks
    {0xc0, false, false, {0x00, 0x00, 0x80}, {}},                  // Solana
    {0xc0, true, true, {0x00, 0x00, 0x80}, {}},                    // mcl
    {0xe0, false, false, {0xc0, 0x80, 0xa0}, {0x40, 0x00, 0x00}},  // Zcash
}};

/// On BLS12-381 every library but mcl writes what Zcash does.
inline const Format& format_on(const CurveRecord& curve, dodeca_format format) {
    const bool follows_zcash =
        std::string_view(curve.name) == "bls12_381" && format != DODECA_FORMAT_MCL;
    return foreign_formats[(follows_zcash ? DODECA_FORMAT_ZCASH : format) - 1];
}

/// One form of the points of one group, in one format.
template <class Object>
class Layout {
   public:
    using Buffer = std::array<std::uint8_t, numbers_in<Object> * DODECA_MAX_FIELD_BYTES>;

    Layout(const Engine& engine, const Format& format, bool is_compressed)
        : engine_(engine),
          curve_(*engine.curve),
          format_(format),
          flags_(is_compressed ? format_.compressed : format_.uncompressed),
          coordinates_(is_compressed ? 1 : 2) {}

    [[nodiscard]] std::size_t size() const { return coordinates_ * coordinate_bytes(); }

    void write(std::uint8_t* out, const Object& a) const {
        Buffer bytes{};
        write_numbers<Object>(curve_, bytes.data(), numbers_of(a), coordinates_ * degree);
        bytes[place_of_flags()] |= flags_of(a);
        reorder(bytes);
        std::copy_n(bytes.begin(), size(), out);
    }

    /// Reads a point that may lie outside the group.
    dodeca_status read(Object& a, const std::uint8_t* data) const {
        Buffer bytes{};
        std::copy_n(data, size(), bytes.begin());
        reorder(bytes);
        const std::uint8_t flags = bytes[place_of_flags()] & format_.flag_bits;
        bytes[place_of_flags()] ^= flags;
        const auto flags_are = [&](std::uint64_t value) { return Mask::if_zero(flags ^ value); };

        const auto numbers = read_numbers<Object>(curve_, bytes.data(), coordinates_ * degree);
        a = make_object<Object>(curve_, numbers);
        const Mask is_infinity = is_all_zero(a) & flags_are(flags_.infinity);
        if (!verdict(is_infinity | flags_are(flags_.positive) | flags_are(flags_.negative))) {
            return DODECA_ERROR_FLAGS;
        }
        if (!verdict(all_below(numbers, curve_.p))) return DODECA_ERROR_RANGE;
        if (coordinates_ == 1) {
            const auto& points = group_of<Object>(engine_);
            const Mask has_y = points.find_y(a, Mask{});
            if (!verdict(has_y | is_infinity)) return DODECA_ERROR_NOT_ON_CURVE;
            Object opposite = a;
            points.invert(opposite, a);
            assign_if(~flags_are(flags_of(a)), a, opposite);
            assign_if(is_infinity, a, make_identity<Object>(curve_));
        }
        return verdict(flags_are(flags_of(a))) ? DODECA_OK : DODECA_ERROR_FLAGS;
    }

   private:
    static constexpr std::size_t degree = numbers_in<Object> / 2;

    [[nodiscard]] std::size_t coordinate_bytes() const { return degree * curve_.field_bytes; }

    /// Among our own bytes.
    [[nodiscard]] std::size_t place_of_flags() const {
        return format_.is_little_endian ? size() - coordinate_bytes() : 0;
    }

    /// From our order to the format's, or back.
    void reorder(Buffer& bytes) const {
        for (std::size_t k = 0; format_.is_little_endian && k < coordinates_; ++k) {
            std::ranges::reverse(std::span(&bytes[k * coordinate_bytes()], coordinate_bytes()));
        }
    }

    [[nodiscard]] Mask is_negative(const Object& a) const {
        const Numbers<Object> numbers = numbers_of(a);
        const Number& real = numbers[degree];
        if (format_.signs_by_parity) return Mask::from_bit(real[0] & 1U);
        const Number leading = select(is_zero(numbers.back()), real, numbers.back());
        Number opposite = curve_.p;
        subtract_from(opposite, leading);
        return is_less(opposite, leading);
    }

    [[nodiscard]] std::uint8_t flags_of(const Object& a) const {
        return select(is_all_zero(a), flags_.infinity,
                      select(is_negative(a), flags_.negative, flags_.positive));
    }

    const Engine& engine_;
    const CurveRecord& curve_;
    const Format& format_;
    Flags flags_;
    std::size_t coordinates_;
};

}  // namespace dodeca::api
