// What a function of a table may be called with. One text serves both sides: the function is run
// with all that its contract allows, and its callers are held to that.
#pragma once

#include <cstddef>
#include <functional>
#include <span>

#include "binary/choices.hpp"
#include "binary/machine.hpp"
#include "binary/source.hpp"
#include "dispatch/table.hpp"

namespace dodeca::binary {

// Both architectures lay out these structs as this program's does.
static_assert(sizeof(void*) == 8, "the proof of machine code needs a 64-bit host");

struct Length {
    u64 value;
    u64 most = value;  ///< that any run has
    u64 round = 0;     ///< If not 0, it stands for this and any number of such rounds more.
};

/// One type of item. Its size tells it from the others.
struct Item {
    u64 size;
    u64 first, bytes;  ///< of its numbers

    template <class Object>
    static constexpr Item of() {
        if constexpr (std::is_same_v<Object, dodeca_g2_prepared>) {
            return {sizeof(Object), offsetof(Object, point) + offsetof(dodeca_g2, limbs),
                    sizeof(Object::point.limbs) + sizeof(Object::lines)};
        } else if constexpr (requires { Object::limbs; }) {
            return {sizeof(Object), offsetof(Object, limbs), sizeof(Object::limbs)};
        } else {
            return {sizeof(Object), 0, sizeof(Object)};
        }
    }
};

/// A contract names the arguments in the order of the calling convention, where a span is two.
class Arguments {
   public:
    Arguments() = default;
    Arguments(const Arguments&) = delete;
    Arguments& operator=(const Arguments&) = delete;
    virtual ~Arguments() = default;

    // These two only look ahead, at argument number `position`.

    /// From `least` to `most`, in steps.
    virtual Length length(const char* of, unsigned position, u64 least, u64 most, u64 step) = 0;
    Length length(const char* of, unsigned position, u64 least, u64 most) {
        return length(of, position, least, most, 1);
    }
    /// Any from `least` on, for a loop that takes so many items in each round.
    virtual Length any_length(unsigned position, u64 least, u64 round) = 0;

    enum class Use : std::uint8_t { read, written, changed };
    virtual Arguments& items(Item item, Length count, Use use) = 0;
    template <class Object>
    Arguments& in(Length count = {1}) {
        return items(Item::of<Object>(), count, Use::read);
    }
    template <class Object>
    Arguments& out(Length count = {1}) {
        return items(Item::of<Object>(), count, Use::written);
    }

    virtual Arguments& number(Length x) = 0;
    virtual Arguments& mask() = 0;
    /// A span. The first pairs, so many, are plain.
    virtual Arguments& pairs(Length count, u64 plain) = 0;
    virtual Arguments& scratch(u64 bytes) = 0;
    /// As much as `function(count)` asks for.
    virtual Arguments& scratch_by(u64 function, u64 count) = 0;
    /// The run takes these, and a caller may pass any.
    virtual Arguments& public_scalars(std::span<const api::Number> all) = 0;
};

struct TableCall {
    std::string name;
    u64 function;
    std::function<void(Arguments&)> contract;
    unsigned returned = 0;  ///< words
    bool is_vartime = false;
    bool is_run = true;  ///< False if points may steer it.
};

/// Calls the function in the way that the choices say, on secrets, and sees that its results are
/// written.
void run(Machine& machine, const Curve& curve, const TableCall& call, Choices& choices);

enum class Data : std::uint8_t { is_public, is_secret };

/// Does what the function may do, for a caller that has just entered it. Fails if that breaks the
/// contract, or has not set the floating-point modes. On public data, every test succeeds.
void stand_in(Machine& machine, const TableCall& call, Data data);

/// Fails unless so many bytes there are written.
void require_written(const Machine& machine, u64 address, u64 bytes, const char* what);

}  // namespace dodeca::binary
