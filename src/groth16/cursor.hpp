// Walks through a binary file as one format would have it, and writes its plain form.
#pragma once

#include <cstddef>
#include <cstdint>

#include "groth16/fault.hpp"
#include "groth16/plain.hpp"

namespace dodeca::groth16 {

/// How a format writes its points and its integers. Only arkworks' integers are little-endian.
struct Dialect {
    enum class Of : std::uint8_t { dodeca, eip_2537, gnark, arkworks, arkworks_0_3 } of;
    bool is_compressed = false;
};

enum class Depth : std::uint8_t {
    counts,     ///< No point is decoded.
    hurried,    ///< The first fault ends the walk.
    trusting,   ///< The same, and the tests of a proof's B are left to its Miller loop.
    searching,  ///< A bad point does not end it: the rest still tells if this is the format.
};

/// What a walk finds out. A fault voids all else that was read.
struct Reading {
    Fault fault;            ///< the first
    unsigned evidence = 0;  ///< It counts what would not be right by chance.
    bool fits = true;       ///< The file had room for every field, and no more.
    std::size_t plain_bytes = 0;
    std::size_t points = 0;  ///< in a key's IC
    std::size_t commitments = 0;
    Bytes last_inputs;  ///< Those that a proof holds.
};

/// Once a walk has ended, all counts are 0 and all points are infinity.
class Cursor {
   public:
    /// At the depth of counts, `engine` may be null.
    Cursor(const Curve& on, const Engine* engine, Dialect dialect, Depth depth, Bytes file,
           Output plain)
        : curve(on),
          engine_(engine),
          dialect_(dialect),
          depth_(depth),
          rest_(file),
          plain_(plain) {}

    const Curve& curve;
    Reading reading;

    [[nodiscard]] Bytes rest() const { return rest_; }
    void go_to(Bytes rest) { rest_ = rest; }
    [[nodiscard]] std::size_t g1_bytes() const;
    [[nodiscard]] bool decodes() const { return depth_ != Depth::counts; }

    Bytes take(std::size_t size, Field field);
    std::uint64_t integer(std::size_t size, Field field);
    /// The integer that lies so far ahead, or 0.
    [[nodiscard]] std::uint64_t peek(std::size_t offset, std::size_t size) const;
    /// The length of a list whose items take at least `each` bytes.
    std::size_t count(std::size_t size, Field field, std::size_t each, std::size_t most);
    /// Whether the count is within its limit.
    bool limit(std::uint64_t count, std::size_t most, const char* things, Field list = {});
    void end();

    /// A member of its group.
    template <class Object>
    Object point(Field field, bool is_b_of_proof = false);
    /// A word below r.
    Number input(Field field);

    template <class Object>
    void write(const Object& point) {
        const auto room = plain_.next(api::numbers_in<Object> * curve.field_bytes);
        if (!room.empty()) {
            api::write_numbers<Object>(*engine_->curve, room.data(), api::numbers_of(point),
                                       api::numbers_in<Object>);
        }
    }
    void write(const Number& number, std::size_t size) {
        api::write_big_endian(plain_.next(size), number);
    }
    void write_count(std::size_t count) { write({count}, count_bytes); }
    void write_name();

    /// Notes a fault after which the walk could go on.
    void note(const Fault& fault);
    void stop(const Fault& fault);
    /// Stops, since the file has not the size that this format would give it.
    void misfit(const Fault& fault);

   private:
    [[nodiscard]] Number number_in(Bytes bytes) const;

    const Engine* engine_;
    Dialect dialect_;
    Depth depth_;
    Bytes rest_;
    Output plain_;
    std::size_t points_ = 0;
    bool has_ended_ = false;
};

/// The fault of an input that is r or more.
Fault out_of_range(Field input);

}  // namespace dodeca::groth16
