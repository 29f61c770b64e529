// Small tables for the proof of machine code. Only the GT product of each is a function: a few
// operations in Fp, with a fault or without.
#include "dispatch/transfer.hpp"
#include "this_entry.hpp"

namespace dodeca::api {
namespace {

using R = FpOf<ThisBackend::Shipped<ThisCurve>>;
using X = Element<R>;

/// x·2³⁰, which is exact, under a type that calls it reduced.
X grown(const X& x) { return {R::scale<1 << 30>(x.digits)}; }

X sound(const X& x, const dodeca_gt& /*b*/) { return x; }

X overflow(const X& x, const dodeca_gt& /*b*/) { return grown(x); }

X behind_a_test(const X& x, const dodeca_gt& /*b*/) {
    return is_zero(x).bits == 0 ? settle(grown(x) * x) : x;
}

/// For both signs negative, this is x.
X two_signs(const X& x, const dodeca_gt& b) {
    X sum = x;
    for (const std::uint64_t secret : {b.limbs[0][0], b.limbs[1][0]}) {
        const X large = grown(x);
        const double sign = 2 * static_cast<double>(secret & 1U) - 1;
        for (std::size_t k = 0; k < sum.digits.size(); ++k) {
            using V = std::remove_cvref_t<decltype(sum.digits[k])>;
            sum.digits[k] = large.digits[k] + V::of(sign) * large.digits[k] + sum.digits[k];
        }
    }
    return sum;
}

X branch(const X& x, const dodeca_gt& b) { return b.limbs[0][0] == 7 ? settle(square(x)) : x; }

X look_up(const X& x, const dodeca_gt& b) {
    const std::array<X, 2> table{x, settle(square(x))};
    keep_in_memory(table);
    return table[b.limbs[0][0] & 1U];
}

X prefetch(const X& x, const dodeca_gt& b) {
    __builtin_prefetch(b.limbs[b.limbs[0][0] & 7U]);
    return x;
}

X division(const X& x, const dodeca_gt& b) {
    const auto word = [&](int k) { return static_cast<std::uint32_t>(b.limbs[k][0]); };
    return select(Mask::if_zero((word(0) / (word(1) | 1U)) & 2U), x, one<R>());
}

DODECA_KERNEL X first(const X& x) { return x; }
DODECA_KERNEL X second(const X& x) { return settle(square(x)); }
X call(const X& x, const dodeca_gt& b) {
    const auto both =
        reinterpret_cast<std::uintptr_t>(first) ^ reinterpret_cast<std::uintptr_t>(second);
    const auto chosen =
        reinterpret_cast<std::uintptr_t>(first) ^ (both & Mask::if_zero(b.limbs[0][0]).bits);
    return reinterpret_cast<decltype(&first)>(chosen)(x);  // NOLINT(performance-no-int-to-ptr)
}

X unwritten(const X& x, const dodeca_gt& /*b*/) {
    X partly;
    keep_in_memory(partly);
    std::copy_n(x.digits.begin(), x.digits.size() - 1, partly.digits.begin());
    return partly;
}

X without_a_rule(const X& x, const dodeca_gt& /*b*/) {
    X root = x;
    root.digits[0] = decltype(root.digits[0] + root.digits[0])::of(x.digits[0][0] / x.digits[1][0]);
    return root;
}

template <auto Fault>
constexpr Table table_with() {
    Table table{};
    table.single.lanes = 1;
    table.gt.combine = [](dodeca_gt& out, const dodeca_gt& a, const dodeca_gt& b) {
        const X x = from_integers<R>({integer_at<ThisCurve>(a.limbs[0])});
        const X y = Fault(settle(square(x)), b);
        out = {};
        scatter(std::span(&out, 1), 0, settle(square(settle(square(y)))));
    };
    return table;
}

}  // namespace

namespace tables {
extern const Table DODECA_ENTRY = table_with<sound>();
#if defined(DODECA_PLANTED)
extern const Table DODECA_PLANTED(overflow) = table_with<overflow>();
extern const Table DODECA_PLANTED(test) = table_with<behind_a_test>();
extern const Table DODECA_PLANTED(signs) = table_with<two_signs>();
extern const Table DODECA_PLANTED(branch) = table_with<branch>();
extern const Table DODECA_PLANTED(lookup) = table_with<look_up>();
extern const Table DODECA_PLANTED(prefetch) = table_with<prefetch>();
extern const Table DODECA_PLANTED(division) = table_with<division>();
extern const Table DODECA_PLANTED(call) = table_with<call>();
extern const Table DODECA_PLANTED(unwritten) = table_with<unwritten>();
extern const Table DODECA_PLANTED(quotient) = table_with<without_a_rule>();
#endif
}  // namespace tables

}  // namespace dodeca::api
