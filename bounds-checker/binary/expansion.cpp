#include "binary/expansion.hpp"

#include <algorithm>
#include <utility>

namespace dodeca::binary {

Record::Chapter Record::close_chapter(const Chapter& outer) {
    return std::exchange(chapter,
                         {outer.before, std::min(outer.oldest_opened, chapter.oldest_opened),
                          std::max(outer.peak, chapter.peak)});
}

void Record::clear(Length bits) {
    count_ = 0;
    chapter = {};
    mask_ = low_bits(bits);
    slots_ = most_slots / 64;
    for (auto& recent : factors_) recent.clear();
}

// NOLINTNEXTLINE(misc-no-recursion)
bool Record::are_equal(const Term& x, const Term& y, int depth) const {
    if (x.id == 0 || y.id == 0) return x.id == y.id && x.size == y.size;
    if (x.id == y.id) return (x.size < 0) == (y.size < 0);
    if (depth == 0 || x.shape != y.shape || x.shape == Shape::unknown ||
        x.shape == Shape::rounded || !remembers(x.id) || !remembers(y.id))
        return false;
    const auto [a, b, c, reciprocal, fused, finding] = (*this)[x.id];
    Operation other = (*this)[y.id];
    if ((x.size < 0) != (y.size < 0)) {
        other.a = -other.a;
        other.c = -other.c;
    }
    if (x.shape > Shape::carried) {  // A carry does the same on both sides of zero.
        return reciprocal == other.reciprocal && fused == other.fused &&
               are_equal(a, other.a, depth - 1);
    }
    if (!are_equal(b, other.b, depth - 1)) return false;
    if (are_equal(a, other.a, depth - 1)) return are_equal(c, other.c, depth - 1);
    return b.id == 0 && b.size == 1 && are_equal(a, other.c, depth - 1) &&
           are_equal(c, other.a, depth - 1);
}

inline i64 Record::times(i64 a, i64 b) {
    i64 product = 0;
    if (__builtin_mul_overflow(a, b, &product)) is_too_long_ = true;
    return product;
}

inline Record::Linear Record::as_unknown(i64 weight, const Term& x) {
    if (x.id == 0) return {times(weight, x.size), 1, 0};
    return {times(weight, x.size < 0 ? -1 : 1), x.bound(), x.id};
}

/// Adds weight·x, unless that takes too many terms. A product within it stays an unknown.
// NOLINTNEXTLINE(misc-no-recursion)
bool Record::gather(Factor& sum, i64 weight, const Term& x, int depth) {
    const Linear whole = as_unknown(weight, x);
    if (whole.weight == 0) return true;
    const Operation& parts = (*this)[x.id];
    if (is_formula(x) && parts.b.id == 0 && depth > 0) {
        return gather(sum, times(whole.weight, parts.b.size), parts.a, depth - 1) &&
               gather(sum, whole.weight, parts.c, depth - 1);
    }
    for (Linear& term : std::span(sum.terms).first(sum.count)) {
        if (term.id == x.id)
            return !__builtin_add_overflow(term.weight, whole.weight, &term.weight);
    }
    if (sum.count == sum.terms.size()) return false;
    sum.terms[sum.count++] = whole;
    return true;
}

/// Of the double number x.id, whatever the sign of x.
inline std::span<const Record::Linear> Record::terms_of(const Term& x, std::size_t side) {
    Factor& factor = factors_[side][x.id % recent_factors];
    if (factor.id != x.id) {
        const bool was_too_long = std::exchange(is_too_long_, false);
        const Chapter outer = open_chapter();
        factor.id = x.id;
        factor.count = 0;
        if (!gather(factor, 1, x.size < 0 ? -x : x, 12) || is_too_long_) {
            factor.count = 1;
            factor.terms[0] = {1, x.bound(), x.id};
        }
        is_too_long_ = was_too_long;
        factor.oldest_opened = close_chapter(outer).oldest_opened;
    }
    chapter.oldest_opened = std::min(chapter.oldest_opened, factor.oldest_opened);
    return {factor.terms.data(), factor.count};
}

inline void Record::take(const Linear& x, const Linear& y) {
    const u64 unknowns = (u64{std::min(x.id, y.id)} << 32U | std::max(x.id, y.id)) + 1;
    std::size_t slot = unknowns * 0x9e3779b97f4a7c15 >> 40U & (slots_ - 1);
    while (monomials_[slot].unknowns != unknowns) {
        if (monomials_[slot].unknowns != 0) {
            slot = (slot + 1) & (slots_ - 1);
        } else if (used_slots_.size() < slots_ / 4) {
            monomials_[slot].unknowns = unknowns;
            UsedSlot& used = used_slots_.emplace_back();
            used.slot = slot;
            used.bound = check::multiply_sizes(x.bound, y.bound);
            break;
        } else {
            is_too_long_ = true;
            return;
        }
    }
    i64& sum = monomials_[slot].weight;
    if (__builtin_add_overflow(sum, times(x.weight, y.weight), &sum)) is_too_long_ = true;
}

inline void Record::take(i64 weight, const Term& x) {
    const Linear whole = as_unknown(weight, x);
    if (whole.weight == 0) return;
    if (!is_formula(x)) {
        take(whole, {1, 1, 0});
        return;
    }
    i64& sum = weights_[x.id & mask_];
    if (sum == 0) {
        waiting_.push_back(x.id);
        std::ranges::push_heap(waiting_);
    }
    if (__builtin_add_overflow(sum, whole.weight, &sum)) is_too_long_ = true;
}

inline void Record::take(i64 weight, const Operation& x) {
    take(weight, x.c);
    if (x.b.id == 0) {
        take(times(weight, x.b.size), x.a);
        return;
    }
    const i64 signed_weight = times(weight, (x.a.size < 0) != (x.b.size < 0) ? -1 : 1);
    const auto right = terms_of(x.b, 1);
    for (Linear a : terms_of(x.a, 0)) {
        a.weight = times(a.weight, signed_weight);
        for (const Linear& b : right) take(a, b);
    }
}

check::Size Record::bound_with_these_slots(const Operation& value) {
    is_too_long_ = false;
    used_slots_.clear();
    take(1, value);
    // A formula is newer than its operands, so its weight is complete when its turn comes.
    while (!waiting_.empty()) {
        std::ranges::pop_heap(waiting_);
        const std::uint32_t id = waiting_.back();
        waiting_.pop_back();
        const i64 weight = std::exchange(weights_[id & mask_], 0);
        if (weight != 0 && !is_too_long_) take(weight, (*this)[id]);
    }
    check::Size sum = is_too_long_ ? check::huge : 0;
    for (const auto& [slot, bound] : used_slots_) {
        const i64 weight = std::exchange(monomials_[slot], {}).weight;
        const auto size = static_cast<check::Size>(weight);
        sum = check::add_sizes(sum, check::multiply_sizes(weight < 0 ? 0 - size : size, bound));
    }
    return sum;
}

check::Size Record::exact_bound(const Operation& value) {
    for (auto& recent : factors_) recent.resize(recent_factors);
    for (;; slots_ *= 2) {
        const check::Size bound = bound_with_these_slots(value);
        if (used_slots_.size() < slots_ / 4 || slots_ == most_slots) return bound;
    }
}

}  // namespace dodeca::binary
