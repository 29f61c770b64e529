#include "binary/expansion.hpp"

#include <algorithm>
#include <utility>

namespace dodeca::binary {

i64 Record::times(i64 a, i64 b) {
    i64 product = 0;
    is_too_long_ |= __builtin_mul_overflow(a, b, &product);
    return product;
}

Record::Linear Record::as_unknown(i64 weight, const Term& x) {
    if (x.id == 0) return {times(weight, x.size), 1, 0};
    return {times(weight, x.size < 0 ? -1 : 1), x.bound(), x.id};
}

/// Adds weight·x to a factor of a product. A product within it stays an unknown.
// NOLINTNEXTLINE(misc-no-recursion)
void Record::gather(std::vector<Linear>& sum, i64 weight, const Term& x, int depth) {
    const Linear whole = as_unknown(weight, x);
    if (whole.weight == 0) return;
    const Operation& parts = (*this)[x.id];
    if (!is_formula(x) || parts.b.id != 0 || depth == 0 || sum.size() > longest_factor) {
        sum.push_back(whole);
        return;
    }
    gather(sum, times(whole.weight, parts.b.size), parts.a, depth - 1);
    gather(sum, whole.weight, parts.c, depth - 1);
}

void Record::take(i64 weight, const Linear& x, const Linear& y) {
    const auto [first, second] = std::minmax(x.id, y.id);
    const u64 unknowns = (u64{first} << 32U | second) + 1;
    auto slot = static_cast<std::uint32_t>(unknowns * 0x9e3779b97f4a7c15 >> 48U);
    while (monomials_[slot].unknowns != unknowns) {
        if (monomials_[slot].unknowns != 0) {
            slot = (slot + 1) % slots;
        } else if (used_slots_.size() < slots / 2) {
            monomials_[slot] = {unknowns, 0, check::multiply_sizes(x.bound, y.bound)};
            used_slots_.push_back(slot);
        } else {
            is_too_long_ = true;
            return;
        }
    }
    i64& sum = monomials_[slot].weight;
    is_too_long_ |= __builtin_add_overflow(sum, times(weight, times(x.weight, y.weight)), &sum);
}

void Record::take(i64 weight, const Term& x) {
    const Linear whole = as_unknown(weight, x);
    if (whole.weight == 0) return;
    if (!is_formula(x)) {
        take(1, whole, {1, 1, 0});
        return;
    }
    i64& sum = weights_[x.id % length];
    if (sum == 0) {
        waiting_.push_back(x.id);
        std::ranges::push_heap(waiting_);
    }
    is_too_long_ |= __builtin_add_overflow(sum, whole.weight, &sum);
}

void Record::take(i64 weight, const Operation& x) {
    take(weight, x.c);
    if (x.b.id == 0) {
        take(times(weight, x.b.size), x.a);
        return;
    }
    left_.clear();
    right_.clear();
    gather(left_, 1, x.a);
    gather(right_, 1, x.b);
    for (const Linear& a : left_) {
        for (const Linear& b : right_) take(weight, a, b);
    }
}

check::Size Record::exact_bound(const Operation& value) {
    is_too_long_ = false;
    take(1, value);
    // A formula is newer than its operands, so its weight is complete when its turn comes.
    while (!waiting_.empty()) {
        std::ranges::pop_heap(waiting_);
        const std::uint32_t id = waiting_.back();
        waiting_.pop_back();
        const i64 weight = std::exchange(weights_[id % length], 0);
        if (weight != 0 && !is_too_long_) take(weight, (*this)[id]);
    }
    check::Size sum = is_too_long_ ? check::huge : 0;
    for (const std::uint32_t slot : used_slots_) {
        const auto [unknowns, weight, bound] = std::exchange(monomials_[slot], {});
        const auto size = static_cast<check::Size>(weight);
        sum = check::add_sizes(sum, check::multiply_sizes(weight < 0 ? 0 - size : size, bound));
    }
    used_slots_.clear();
    return sum;
}

}  // namespace dodeca::binary
