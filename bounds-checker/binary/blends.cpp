// Bitwise operations. Compilers select between doubles as b ^ ((a ^ b) & mask), as
// (a & mask) | (b & ~mask), and in other ways. So the bits of doubles are followed as sums over
// GF(2), one for each value of a secret condition, until each sum is a single double again.
#include <algorithm>
#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "binary/reals.hpp"

namespace dodeca::binary {
namespace {

using Kind = Word::Kind;
enum class Logic : std::uint8_t { both, any, differ };

/// The xor of a constant and a few reals or choices, whose `bits` are 0.
struct Sum {
    u64 constant = 0;
    std::size_t count = 0;
    std::array<Word, 3> parts{};

    static Sum of(Word x) {
        if (x.is_known()) return {x.bits};
        const u64 constant = std::exchange(x.bits, 0);
        return {constant, 1, {x}};
    }

    /// Needs a count of 0 or 1.
    [[nodiscard]] Word word() const {
        Word x = count == 0 ? known(0) : parts[0];
        x.bits = constant;
        return x;
    }
    [[nodiscard]] std::optional<Size> bound() const {
        return count <= 1 ? bound_of(word()) : std::nullopt;
    }
    [[nodiscard]] bool is(u64 bits) const { return count == 0 && constant == bits; }
};

std::optional<Sum> operator^(Sum a, const Sum& b) {
    a.constant ^= b.constant;
    for (std::size_t k = 0; k < b.count; ++k) {
        const Word& x = b.parts.at(k);
        auto* const end = a.parts.begin() + a.count;
        auto* const same = std::find_if(a.parts.begin(), end, [&](const Word& y) {
            // Each double has a number of its own, but one condition may make many choices.
            return x.kind == y.kind && x.id == y.id && (x.holds_doubles() || x.secret == y.secret);
        });
        if (same != end) {
            *same = a.parts.at(--a.count);
        } else if (a.count < a.parts.size()) {
            a.parts.at(a.count++) = x;
        } else {
            return {};
        }
    }
    return a;
}

u64 apply(Logic logic, u64 a, u64 b) {
    if (logic == Logic::differ) return a ^ b;
    return logic == Logic::both ? a & b : a | b;
}

std::optional<Sum> apply(Logic logic, const Sum& a, const Sum& b) {
    if (logic == Logic::differ) return a ^ b;
    if (a.count + b.count == 0) return Sum{apply(logic, a.constant, b.constant)};
    const u64 neutral = logic == Logic::both ? all_bits : 0;
    if (a.is(neutral) || b.is(~neutral)) return b;
    if (b.is(neutral) || a.is(~neutral)) return a;
    return {};
}

/// One sum for each value of a condition. Without a condition, which is number 0, they are equal.
struct Cases {
    std::uint32_t condition = 0;
    Sum if_false, if_true;

    /// The bound, if both are doubles.
    [[nodiscard]] std::optional<Size> bound() const {
        const auto a = if_false.bound();
        const auto b = if_true.bound();
        return a && b ? std::max(a, b) : std::nullopt;
    }
};

/// The cases of recent words, by their numbers. Losing them can only make the proof fail.
struct Remembered {
    std::uint32_t id = 0;
    Cases cases;
};

Remembered& place_of(std::uint32_t id) {
    thread_local std::vector<Remembered> recent(4096);
    return recent[id % recent.size()];
}

/// x as one unknown.
std::optional<Cases> whole(const Word& x) {
    if (x.kind == Kind::blend) return {};
    return Cases{0, Sum::of(x), Sum::of(x)};
}

/// x by its condition.
std::optional<Cases> opened(const Word& x) {
    if (x.kind == Kind::choice) return Cases{x.id, {x.bits}, {x.bits ^ x.secret}};
    if (!x.holds_doubles() || x.marks == 0 || place_of(x.id).id != x.id) return {};
    if (x.id <= record_of_reals().chapter.before) return {};  // A summary must hold without it.
    Cases cases = place_of(x.id).cases;
    cases.if_false.constant ^= x.bits;
    cases.if_true.constant ^= x.bits;
    return cases;
}

std::optional<Cases> apply(Logic logic, const std::optional<Cases>& a,
                           const std::optional<Cases>& b) {
    if (!a || !b || (a->condition != b->condition && a->condition != 0 && b->condition != 0))
        return {};
    const auto if_false = apply(logic, a->if_false, b->if_false);
    const auto if_true = apply(logic, a->if_true, b->if_true);
    if (!if_false || !if_true) return {};
    return Cases{std::max(a->condition, b->condition), *if_false, *if_true};
}

Word word_of(const Cases& cases) {
    if (cases.condition == 0 && cases.if_true.count <= 1) return cases.if_true.word();
    const auto bound = cases.bound();
    Word x = any_real(bound.value_or(0));
    if (!bound) x.kind = Kind::blend;
    for (const Sum& sum : {cases.if_false, cases.if_true}) {
        for (const Word& part : std::span(sum.parts).first(sum.count)) require_unspoiled(part);
    }
    x.marks = Word::has_cases;
    place_of(x.id) = {x.id, cases};
    return x;
}

/// Any of the ways to see a and b is sound. The first that ends in doubles is taken, or else the
/// first that works at all.
std::optional<Word> on_doubles(Logic logic, const Word& a, const Word& b) {
    const auto is_followed = [](const Word& x) {
        return x.holds_doubles() || (x.has_two_values() && x.unwritten == 0);
    };
    if (!is_followed(a) || !is_followed(b)) return {};
    std::optional<Cases> first;
    for (const auto& x : {whole(a), opened(a)}) {
        for (const auto& y : {whole(b), opened(b)}) {
            const auto cases = apply(logic, x, y);
            if (cases && cases->bound()) return word_of(*cases);
            if (!first) first = cases;
        }
    }
    if (!first) return {};
    return word_of(*first);
}

template <Logic L>
Word bitwise(const Word& a, const Word& b) {
    const auto f = [](u64 x, u64 y) { return apply(L, x, y); };
    if (a.is_known() && b.is_known()) return known(f(a.bits, b.bits));
    Word result;
    // A choice between two doubles must keep its name through a selection by another condition.
    const bool is_nested = a.kind == Kind::choice && b.kind == Kind::choice && a.id != b.id &&
                           (bound_of(a) > 0U || bound_of(b) > 0U);
    if (!is_nested && by_cases(a, b, f, result)) return result;
    if (a.kind != Kind::integer || b.kind != Kind::integer) {
        if (!b.is_known()) require_unspoiled(a);
        if (!a.is_known()) require_unspoiled(b);
        if (const auto x = on_doubles(L, a, b)) return *x;
    }
    if constexpr (L != Logic::differ) return routed(a, b, f);
    const u64 open = (a.least() ^ a.most()) | (b.least() ^ b.most());
    result = between((a.least() ^ b.least()) & ~open, (a.least() ^ b.least()) | open);
    result.unwritten = a.unwritten | b.unwritten;
    return result;
}

}  // namespace

Word operator&(const Word& a, const Word& b) {
    if ((~b.most() & low_bits(32)) != 0) require_no_digit(a);
    if ((~a.most() & low_bits(32)) != 0) require_no_digit(b);
    return bitwise<Logic::both>(a, b);
}

Word operator|(const Word& a, const Word& b) { return bitwise<Logic::any>(a, b); }

Word difference_of_bits(const Word& a, const Word& b) { return bitwise<Logic::differ>(a, b); }

}  // namespace dodeca::binary
