// Many equations in GT as one. Each is raised to a random weight, and their product is tested. If
// any is wrong, at most one value of its weight lets the product be 1.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "dispatch/entropy.hpp"
#include "dispatch/scalars.hpp"
#include "protocol/sum.hpp"

namespace dodeca::api {

/// A primitive cube root of 1 modulo r, on the two curves that have protocols. Otherwise null.
inline const Number* lambda_of(const CurveRecord& curve) {
    // 36u³ + 18u² + 6u + 1, and u² − 1
    static constexpr Number on_bn{0x8b17ea66b99c90dd, 0x5bfc41088d8daaa7, 0xb3c4d79d41a91758};
    static constexpr Number on_bls{0x00000000ffffffff, 0xac45a4010001a402};
    const std::string_view name = curve.name;
    if (name == "alt_bn128") return &on_bn;
    return name == "bls12_381" ? &on_bls : nullptr;
}

/// Weights are hashed from this and from all that they weigh. So they may multiply in variable
/// time, and a seed that is used again, or is known, does not help to make faults that cancel.
using Seed = std::array<std::uint8_t, DODECA_BLS_SEED_BYTES>;
static_assert(sizeof(Seed) == DODECA_GROTH16_SEED_BYTES);

/// The caller's, or else the system's, if it has one.
inline std::optional<Seed> seed_from(const std::uint8_t* given) {
    Seed seed{};
    if (given == nullptr) return fill_with_entropy(seed) ? std::optional(seed) : std::nullopt;
    std::copy_n(given, seed.size(), seed.begin());
    return seed;
}

/// a + b·λ, for a from 1 to 2⁶⁴ and b below 2⁶⁴. The endomorphism of G1 multiplies by λ, so such a
/// weight takes 64 doublings, where a plain one of 128 bits takes twice as many.
///
/// These are 2¹²⁸ different numbers modulo r, and none is 0: since λ² + λ + 1 ≡ 0, a + b·λ ≡ 0
/// would make r divide a² − ab + b², which is far smaller.
struct Weight {
    static constexpr std::size_t random_bytes = 16;

    Number a, b, value;

    static Weight one() { return {{1}, {}, {1}}; }

    static Weight from(const CurveRecord& curve, Bytes random) {
        const Number bits = read_big_endian(random);
        const Number a = add_scalars(curve, {bits[0]}, {1});
        const Number b{bits[1]};
        return {a, b, add_scalars(curve, a, curve.scalars.multiply(b, *lambda_of(curve)))};
    }
};

/// Σ weight·point over the members. Buckets do not split a scalar, so they get its halves.
template <class Object, class Member, class PointOf>
Object weighted_sum(const CurveRecord& curve, Sum<Object>& sum, std::span<Member* const> members,
                    Weight Member::* weight, PointOf point_of) {
    const auto sum_by = [&](Number Weight::* part) {
        for (const Member* member : members) sum.add(point_of(*member), member->*weight.*part);
        return sum.take();
    };
    if (!sum.takes_buckets(members.size())) return sum_by(&Weight::value);
    const Object by_a = sum_by(&Weight::a);
    sum.add(sum_by(&Weight::b), *lambda_of(curve));
    sum.add(by_a);
    return sum.take();
}

/// Finds the members whose equations hold, and calls `accept` on each. `residue` is
/// `residue_of(members)`, the product of their weighted equations. That of one half gives the
/// other's.
template <class Member, class ResidueOf, class Accept>
// NOLINTNEXTLINE(misc-no-recursion): it halves the members.
void sift(const Engine& engine, std::span<Member* const> members, const dodeca_gt& residue,
          const ResidueOf& residue_of, const Accept& accept) {
    if (numbers_of(residue) == Numbers<dodeca_gt>{{{1}}}) {
        for (const auto& member : members) accept(*member);
    } else if (members.size() > 1) {
        const std::size_t half = members.size() / 2;
        // NOLINTNEXTLINE(misc-const-correctness): the tables write it.
        dodeca_gt part = residue_of(members.first(half));
        sift(engine, members.first(half), part, residue_of, accept);
        engine.integers->gt.invert(part, part);
        engine.integers->gt.combine(part, part, residue);
        sift(engine, members.subspan(half), part, residue_of, accept);
    }
}

/// What a call returns that has written these verdicts, or that has failed with this `status`.
inline dodeca_status summary_of(std::span<dodeca_status> verdicts, dodeca_status status,
                                dodeca_status if_any_fails) {
    if (status != DODECA_OK) {
        std::ranges::fill(verdicts, status);
        return status;
    }
    const auto holds = [](dodeca_status verdict) { return verdict == DODECA_OK; };
    return std::ranges::all_of(verdicts, holds) ? DODECA_OK : if_any_fails;
}

}  // namespace dodeca::api
