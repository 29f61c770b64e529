#include "groth16/cursor.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "encoding/layout.hpp"

namespace dodeca::groth16 {
namespace {

using enum Dialect::Of;

/// So many points are tried even after a fault.
constexpr std::size_t telling_points = 8;

/// EIP-2537 pads each field element to so many bytes.
constexpr std::size_t padded_bytes = 64;

bool are_zero(Bytes bytes) {
    return std::ranges::all_of(bytes, [](std::uint8_t byte) { return byte == 0; });
}

/// Real parts come first.
template <class Object>
dodeca_status read_padded(const CurveRecord& curve, Object& point, Bytes bytes) {
    api::Numbers<Object> numbers;
    for (std::size_t k = 0; k < numbers.size(); ++k) {
        numbers[k] = api::read_big_endian(bytes.subspan(k * padded_bytes, padded_bytes));
    }
    point = api::make_object<Object>(curve, numbers);
    return api::verdict(api::all_below(numbers, curve.p)) ? DODECA_OK : DODECA_ERROR_RANGE;
}

/// Up to version 0.3, arkworks had its own format on every curve. An uncompressed point had no
/// sign, and infinity was (0, 1) with its flag.
template <class Object>
dodeca_status read_old_arkworks(const Engine& engine, Object& point, Bytes bytes,
                                bool is_compressed) {
    api::Format format = api::foreign_formats[DODECA_FORMAT_ARKWORKS - 1];
    format.uncompressed.negative = format.uncompressed.positive;
    const Bytes x = bytes.first(bytes.size() / 2);
    const Bytes y = bytes.last(x.size());
    if (!is_compressed && are_zero(x) && y.front() == 1 && are_zero(y.subspan(1, y.size() - 2)) &&
        y.back() == format.uncompressed.infinity) {
        point = api::make_identity<Object>(*engine.curve);
        return DODECA_OK;
    }
    return api::Layout<Object>(engine, format, is_compressed).read(point, bytes.data());
}

/// Reads a point that may lie outside its group.
template <class Object>
dodeca_status read_candidate(const Engine& engine, Dialect dialect, Object& point, Bytes bytes) {
    if (dialect.of == dodeca) return api::read_object(engine, point, bytes);
    if (dialect.of == eip_2537) return read_padded(*engine.curve, point, bytes);
    if (dialect.of == arkworks_0_3) {
        return read_old_arkworks(engine, point, bytes, dialect.is_compressed);
    }
    const api::Format& format = api::format_on(
        *engine.curve, dialect.of == gnark ? DODECA_FORMAT_GNARK : DODECA_FORMAT_ARKWORKS);
    return api::Layout<Object>(engine, format, dialect.is_compressed).read(point, bytes.data());
}

/// Points of G2 are often pasted from one format into another, where this order differs.
bool has_parts_swapped(const Engine& engine, Dialect dialect, Bytes bytes) {
    if (dialect.is_compressed) return false;
    std::array<std::uint8_t, 4 * padded_bytes> room{};
    const auto swapped = std::span(room).first(bytes.size());
    const std::size_t part = bytes.size() / 4;
    for (std::size_t k = 0; k < 4; ++k) {
        std::ranges::copy(bytes.subspan((k ^ 1U) * part, part), &swapped[k * part]);
    }
    dodeca_g2 point;
    return read_candidate(engine, dialect, point, swapped) == DODECA_OK &&
           api::admit(engine, point, point) == DODECA_OK;
}

}  // namespace

Fault out_of_range(Field input) {
    return {DODECA_ERROR_SCALAR_RANGE, input, "the input is not below the group order r"};
}

std::size_t Cursor::g1_bytes() const {
    if (dialect_.of == eip_2537) return 2 * padded_bytes;
    return (dialect_.is_compressed ? 1 : 2) * curve.field_bytes;
}

Bytes Cursor::take(std::size_t size, Field field) {
    if (size > rest_.size()) misfit({DODECA_ERROR_LENGTH, field, "the file ends too soon"});
    if (has_ended_) return {};
    const Bytes bytes = rest_.first(size);
    rest_ = rest_.subspan(size);
    return bytes;
}

Number Cursor::number_in(Bytes bytes) const {
    if (dialect_.of != arkworks && dialect_.of != arkworks_0_3) return api::read_big_endian(bytes);
    std::array<std::uint8_t, word_bytes> reversed{};
    std::ranges::copy(bytes, reversed.rbegin());
    return api::read_big_endian(reversed);
}

std::uint64_t Cursor::integer(std::size_t size, Field field) {
    return number_in(take(size, field))[0];
}

std::uint64_t Cursor::peek(std::size_t offset, std::size_t size) const {
    return offset + size <= rest_.size() ? number_in(rest_.subspan(offset, size))[0] : 0;
}

std::size_t Cursor::count(std::size_t size, Field field, std::size_t each, std::size_t most) {
    const std::uint64_t count = integer(size, field);
    if (count > rest_.size() || count * each > rest_.size()) {
        misfit(Fault(DODECA_ERROR_LENGTH, field, "the count is ", Grouped{count}, ", but only ",
                     Grouped{rest_.size()}, " bytes follow")
                   .with_counts(0, count));
    }
    if (!limit(count, most, "items in ", field)) return 0;
    if (reading.evidence > 0) ++reading.evidence;  // Alone, a small count is mere zeros.
    return static_cast<std::size_t>(count);
}

bool Cursor::limit(std::uint64_t count, std::size_t most, const char* things, Field list) {
    if (count > most) {
        Fault fault(DODECA_ERROR_LIMIT, {}, "there are ", Grouped{count}, " ", things,
                    list.name != nullptr ? list.name : "", ", and the limit is ", Grouped{most});
        fault.field = list.name;
        stop(fault.with_counts(most, count));
    }
    return !has_ended_;
}

void Cursor::end() {
    reading.plain_bytes = plain_.size();
    if (rest_.empty()) return;
    misfit(Fault(DODECA_ERROR_LENGTH, {}, Grouped{rest_.size()},
                 rest_.size() == 1 ? " byte is" : " bytes are", " left over")
               .with_counts(0, rest_.size()));
}

template <class Object>
Object Cursor::point(Field field, bool is_b_of_proof) {
    constexpr std::size_t degree = api::numbers_in<Object> / 2;
    const Bytes bytes = take(degree * g1_bytes(), field);
    ++points_;
    if (has_ended_ || !decodes() || (reading.fault && points_ > telling_points)) return {};

    Object point;
    dodeca_status status = read_candidate(*engine_, dialect_, point, bytes);
    if (status == DODECA_OK && (!is_b_of_proof || depth_ != Depth::trusting)) {
        status = api::admit(*engine_, point, point);
    }
    if (status != DODECA_OK) {
        const bool is_swapped = degree == 2 && depth_ == Depth::searching && !reading.fault &&
                                has_parts_swapped(*engine_, dialect_, bytes);
        note({status, field, "G", degree, " on ", curve.name, ": ", dodeca_status_message(status),
              is_swapped ? "; its real and imaginary parts are swapped" : ""});
        return {};
    }
    // Half of all x are on alt_bn128, so a compressed point of its G1 shows nothing.
    if (bytes.size() > word_bytes && !is_infinity_vartime(point)) ++reading.evidence;
    return point;
}

template dodeca_g1 Cursor::point(Field, bool);
template dodeca_g2 Cursor::point(Field, bool);

Number Cursor::input(Field field) {
    const Number x = number_in(take(word_bytes, field));
    if (decodes() && !is_input(*engine_->curve, x)) note(out_of_range(field));
    return x;
}

void Cursor::write_name() {
    const auto room = plain_.next(name_bytes);
    std::ranges::fill(room, 0);
    if (!room.empty()) std::ranges::copy(std::string_view(curve.name), room.begin());
}

void Cursor::note(const Fault& fault) {
    if (!decodes()) return;  // What is not decoded cannot be judged.
    if (!reading.fault) reading.fault = fault;
    if (depth_ != Depth::searching) has_ended_ = true;
}

void Cursor::stop(const Fault& fault) {
    if (!reading.fault) reading.fault = fault;
    has_ended_ = true;
}

void Cursor::misfit(const Fault& fault) {
    if (!has_ended_) reading.fits = false;
    stop(fault);
}

}  // namespace dodeca::groth16
