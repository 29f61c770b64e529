// Small tables for the proof of machine code. Each has few functions, and those are a few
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

// NOLINTNEXTLINE(*-avoid-non-const-global-variables): it is the fault.
bool is_hasty = false;
[[gnu::constructor]] void set_at_load_time() {
    is_hasty = true;
    keep_in_memory(is_hasty);
}
X behind_a_flag(const X& x, const dodeca_gt& b) { return is_hasty ? look_up(x, b) : x; }

X if_inexact(const X& x, const dodeca_gt& /*b*/) {
    keep_in_memory(x);
    std::uint64_t status = 0;  // NOLINT(misc-const-correctness): the instruction writes it.
#if defined(__x86_64__)
    asm volatile("stmxcsr %0" : "+m"(status) : : "memory");
    status &= 0x20U;
#else
    asm volatile("mrs %0, fpsr" : "=r"(status) : : "memory");
    status &= 0x10U;
#endif
    return status != 0 ? settle(square(x)) : x;
}

template <class Object>
DODECA_KERNEL X first_number(const Object& a) {
    return from_integers<R>({integer_at<ThisCurve>(a.limbs[0])});
}

template <class Object>
void put(Object& out, const X& x) {
    out = {};
    scatter(std::span(&out, 1), 0, x);
}

DODECA_KERNEL X times(const X& x, const X& y) { return settle(x * y); }

template <auto Fault>
constexpr Table table_with() {
    Table table{};
    table.single.lanes = 1;
    table.gt.combine = [](dodeca_gt& out, const dodeca_gt& a, const dodeca_gt& b) {
        const X y = Fault(settle(square(first_number(a))), b);
        put(out, settle(square(settle(square(y)))));
    };
    return table;
}

/// It takes a short cut if two of its three arguments are one object.
template <int First, int Second>
constexpr Table table_with_alias() {
    Table table = table_with<sound>();
    table.gt.combine = [](dodeca_gt& out, const dodeca_gt& a, const dodeca_gt& b) {
        const std::array<const dodeca_gt*, 3> all{&out, &a, &b};
        const X x = first_number(a);
        put(out, all[First] == all[Second] ? branch(x, b) : x);
    };
    return table;
}

// What a loop does with item number k, which gives x, and the product so far.

X sound_step(const X& so_far, const X& x, std::size_t /*k*/, bool /*is_prepared*/) {
    return times(so_far, x);
}

template <std::size_t First, bool IfPrepared = false>
X skip_zero(const X& so_far, const X& x, std::size_t k, bool is_prepared) {
    if (k >= First && is_prepared == IfPrepared && is_zero(x).bits != 0) return so_far;
    return times(so_far, x);
}

X scale_by_index(const X& so_far, const X& x, std::size_t k, bool /*is_prepared*/) {
    X scaled = x;
    const auto factor = static_cast<double>(static_cast<int>(1 + (k >> 2U << 20U)));
    for (auto& digit : scaled.digits)
        digit = digit * std::remove_cvref_t<decltype(digit)>::of(factor);
    return times(so_far, scaled);
}

X never_reduce(const X& so_far, const X& x, std::size_t /*k*/, bool /*is_prepared*/) {
    return {R::add(so_far.digits, x.digits)};
}

template <auto Step>
void product_of_pairs(dodeca_gt* out, Pairs pairs, Ends ends) {
    X product = one<R>();
    for (std::size_t k = 0; k < pairs.size(); ++k)
        product = Step(product, first_number(*pairs[k].p), k, pairs[k].prepared != nullptr);
    put(*out, product);
    std::ranges::fill(ends, TwistPoint{});
}

template <auto Step>
void product_of_points(dodeca_g1& out, std::span<const dodeca_g1> points) {
    X product = one<R>();
    for (std::size_t k = 0; k < points.size(); ++k)
        product = Step(product, first_number(points[k]), k, false);
    put(out, product);
}

template <auto Step>
constexpr ChainTable<dodeca_g1> chains_with{{}, nullptr, product_of_points<Step>, nullptr, nullptr};

/// Its Miller loops are a bounded loop, and its sum in G1 an unbounded one.
template <auto OnPairs, auto OnPoints = OnPairs>
constexpr Table table_with_loops() {
    Table table = table_with<sound>();
    table.single = {1, 1, 1, 16, nullptr, product_of_pairs<OnPairs>};
    table.g1.chains = &chains_with<OnPoints>;
    return table;
}

}  // namespace

namespace tables {
#if !defined(DODECA_PLANTED)
extern const Table DODECA_ENTRY = table_with<sound>();
#else
extern const Table DODECA_ENTRY = table_with_loops<sound_step>();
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
extern const Table DODECA_PLANTED(flag) = table_with<behind_a_flag>();
extern const Table DODECA_PLANTED(inexact) = table_with<if_inexact>();
extern const Table DODECA_PLANTED(inplace) = table_with_alias<0, 2>();
extern const Table DODECA_PLANTED(twice) = table_with_alias<1, 2>();
extern const Table DODECA_PLANTED(fourth) = table_with_loops<skip_zero<3>>();
extern const Table DODECA_PLANTED(last) = table_with_loops<skip_zero<15, true>, skip_zero<1000>>();
extern const Table DODECA_PLANTED(growth) = table_with_loops<scale_by_index, never_reduce>();
#endif
}  // namespace tables

}  // namespace dodeca::api
