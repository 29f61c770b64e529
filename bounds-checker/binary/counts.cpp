#include "binary/counts.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace dodeca::binary {
namespace {

constexpr i64 fastest = i64{1} << 27U;
constexpr i64 largest = i64{1} << 60U;

/// A word's `id` is a place here.
std::vector<Growth>& growths() {
    thread_local std::vector<Growth> all;
    return all;
}

std::function<void(const Word&)>& watcher() {
    thread_local std::function<void(const Word&)> see;
    return see;
}

bool is_within(i64 x, i64 limit) { return x > -limit && x < limit; }

}  // namespace

Word counted(u64 value, Growth growth) {
    if (growth == Growth{}) return known(value);
    if (!is_within(growth.done, fastest) || !is_within(growth.left, fastest)) return any_word();
    std::vector<Growth>& all = growths();
    const auto id = static_cast<std::uint32_t>(std::ranges::find(all, growth) - all.begin());
    if (id == all.size()) all.push_back(growth);
    return {value, {all_bits}, id, Word::Kind::integer, 0, Word::counted, 0};
}

Growth growth_of(const Word& x) { return x.is_counted() ? growths().at(x.id) : Growth{}; }

Word sum_of_counts(const Word& a, i64 factor, const Word& b) {
    if (!is_within(factor, fastest)) return any_word();
    const Growth x = growth_of(a);
    const Growth y = growth_of(b);
    return counted(a.bits + factor * b.bits, {x.done + factor * y.done, x.left + factor * y.left});
}

Sign sign_of(const Word& x) {
    const i64 value = as_signed(x.bits);
    if (!is_count(x) || !is_within(value, largest)) return Sign::varies;
    const auto [done, left] = growth_of(x);
    if (value < 0) return done <= 0 && left <= 0 ? Sign::negative : Sign::varies;
    if (done < 0 || left < 0) return Sign::varies;
    if (value > 0) return Sign::positive;
    return x.is_known() ? Sign::zero : Sign::zero_or_more;
}

Watcher::Watcher(std::function<void(const Word&)> see) { watcher() = std::move(see); }
Watcher::~Watcher() { watcher() = nullptr; }

void show_to_watcher(const Word& sum) {
    if (watcher()) watcher()(sum);
}

}  // namespace dodeca::binary
