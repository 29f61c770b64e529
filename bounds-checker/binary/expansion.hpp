// The record of recent operations on doubles, and the exact forms that it gives.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <utility>
#include <vector>

#include "binary/word.hpp"
#include "rules/form.hpp"

namespace dodeca::binary {

/// A carry takes an integer x through `scaled`, `shifted`, `quotient` and perhaps `multiple`.
enum class Shape : std::uint8_t {
    formula,           ///< exactly a·b + c
    carried,           ///< the same, but in forms it is an unknown
    remainder,         ///< of a, and in forms an unknown too
    rounded,           ///< the k of a reduction on residues, and an unknown too
    unknown,           ///< an integer of which only the bound is kept
    quotient,          ///< the same, and near a/radix
    multiple,          ///< the same, and equal to a less its remainder
    scaled,            ///< a·reciprocal, rounded
    shifted,           ///< 1.5·2⁵² + a quotient
    estimate,          ///< a rounded sum of `scaled` values
    shifted_estimate,  ///< 1.5·2⁵² + the integer nearest to that
    spoiled,           ///< the result of an operation that is not proved exact
};

/// An integer: ± the double number `id`, where `size` has that sign and its bound. If the id is 0,
/// the constant `size`.
struct Term {
    i64 size;
    std::uint32_t id;
    Shape shape;

    [[nodiscard]] check::Size bound() const { return size < 0 ? -size : size; }
    Term operator-() const { return {-size, id, shape}; }
};

constexpr Term constant(i64 value) { return {value, 0, Shape::unknown}; }

/// How one double arose. In a carry, `a` is the dividend, `b` the radix and `c` the remainder's
/// bound. An estimate is a·reciprocal + b + c, rounded, where b and c are estimates or 0.
struct Operation {
    Term a, b, c;
    double reciprocal = 0;
    bool fused = false;
    std::uint32_t finding = 0;  ///< of a remainder or a k (see reductions.hpp)
};

class Record {
   public:
    /// A long record holds a product in Fp12 on eight lanes, and a middling one a layer of
    /// reductions on residues. A short one stays in the CPU's cache.
    enum Length : std::uint8_t { is_short = 13, is_middling = 16, is_long = 19 };
    void clear(Length bits);

    /// The work of one call of a function.
    struct Chapter {
        std::uint32_t before = 0;           ///< The doubles up to this one are older.
        std::uint32_t oldest_opened = ~0U;  ///< of those whose history has mattered
        check::Size peak = 0;               ///< the largest bound of an integer
    };
    mutable Chapter chapter;
    /// Returns the chapter around it, which `close_chapter` takes back in exchange for this one.
    Chapter open_chapter() { return std::exchange(chapter, {count_}); }
    Chapter close_chapter(const Chapter& outer);

    /// Returns the number of a new double.
    std::uint32_t add() {
        if (++count_ == 0) throw Refusal("the path is too long");
        return count_;
    }
    [[gnu::always_inline]] std::uint32_t add(const Operation& operation) {
        const std::uint32_t id = add();
        // Member by member: a wide copy of fresh narrow stores would stall the CPU.
        const auto keep = [](Term& place, const Term& x) {
            place.size = x.size;
            place.id = x.id;
            place.shape = x.shape;
        };
        Operation& place = operations_[id & mask_];
        keep(place.a, operation.a);
        keep(place.b, operation.b);
        keep(place.c, operation.c);
        place.reciprocal = operation.reciprocal;
        place.fused = operation.fused;
        place.finding = operation.finding;
        return id;
    }

    [[nodiscard]] bool holds(std::uint32_t id) const { return count_ - id <= mask_; }
    /// The same, for a rule that goes on to use how that double arose.
    [[nodiscard]] bool remembers(std::uint32_t id) const {
        if (holds(id)) chapter.oldest_opened = std::min(chapter.oldest_opened, id);
        return holds(id);
    }
    const Operation& operator[](std::uint32_t id) const { return operations_[id & mask_]; }

    /// Whether two integers are surely equal. A compiler may compute one twice.
    [[nodiscard]] bool are_equal(const Term& x, const Term& y, int depth = 6) const;

    /// Writes a·b + c as a sum of multiples of unknowns and of their products, merges equal terms,
    /// and returns the bound of that. It is `huge` if the form is too long.
    check::Size exact_bound(const Operation& value);

   private:
    static constexpr std::uint32_t length = 1U << is_long;
    static constexpr std::size_t most_slots = 1U << 17U;
    static constexpr std::size_t recent_factors = 4093;

    /// weight·x, for an unknown x within `bound`. Number 0 is the constant 1.
    struct Linear {
        i64 weight;
        check::Size bound;
        std::uint32_t id;
    };
    /// A factor of a product, as a sum. Many products share it. The longest sums are in the first
    /// square of a Miller loop, whose operand is a line.
    struct Factor {
        std::uint32_t id = 0, count = 0, oldest_opened = 0;
        std::array<Linear, 96> terms{};
    };
    struct Monomial {
        u64 unknowns;  ///< their two numbers, plus 1; or 0 in an empty slot
        i64 weight;
    };
    struct UsedSlot {
        std::size_t slot;
        check::Size bound;
    };

    [[nodiscard]] bool is_formula(const Term& x) const {
        return x.shape == Shape::formula && remembers(x.id);
    }
    i64 times(i64 a, i64 b);
    Linear as_unknown(i64 weight, const Term& x);
    bool gather(Factor& sum, i64 weight, const Term& x, int depth);
    std::span<const Linear> terms_of(const Term& x, std::size_t side);
    void take(const Linear& x, const Linear& y);
    void take(i64 weight, const Term& x);
    void take(i64 weight, const Operation& x);
    check::Size bound_with_these_slots(const Operation& value);

    std::uint32_t count_ = 0, mask_ = 0;
    std::vector<Operation> operations_ = std::vector<Operation>(length);
    std::array<std::vector<Factor>, 2> factors_;

    // The form under way: the monomials, plus multiples of formulas that wait, newest first.
    std::vector<Monomial> monomials_ = std::vector<Monomial>(most_slots);
    std::size_t slots_ = 0;  ///< Of those, so many are in use.
    std::vector<UsedSlot> used_slots_;
    std::vector<std::uint32_t> waiting_;
    std::vector<i64> weights_ = std::vector<i64>(length);
    bool is_too_long_ = false;
};

}  // namespace dodeca::binary
