// Groth16's verification. A proof (A, B, C) holds for the public inputs x₁, …, xₗ if
//
//     e(A, B) · e(IC₀ + Σ xᵢ·ICᵢ, −γ) · e(C, −δ) · e(α, −β) = 1.
//
// With gnark's commitments D₀, D₁, …, the hash of each is one more xᵢ, and each is added to that
// sum. One point K shows that the prover can open them all: for a challenge χ,
//
//     e(D₀, −σ₀·g) · e(χ·D₁, −σ₁·g) · e(χ²·D₂, −σ₂·g) ⋯ e(K, g) = 1.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "groth16/statement.hpp"
#include "protocol/weights.hpp"

namespace dodeca::groth16 {

using api::Scratch;
using api::Seed;
using api::Weight;

class Verifier {
   public:
    /// So many proofs are tested together. With the key's three pairs they fill eight rounds of 16
    /// loops. A fixed size keeps the time linear however many are wrong, and the memory flat.
    static constexpr std::size_t group_size = 125;

    /// Takes what so many claims need of the scratch.
    Verifier(const Key& key, Scratch& scratch, std::size_t claims);

    Fault verify(const dodeca_groth16_claim& claim);

    /// Takes up to `group_size` claims.
    void verify_group(std::span<const dodeca_groth16_claim> claims, dodeca_status* verdicts,
                      const Seed& seed);

   private:
    enum class Outcome : std::uint8_t { holds, fails, has_bad_b };

    /// A statement in a group. Its two equations are raised to its two weights.
    struct Member {
        Statement statement;
        const dodeca_groth16_claim* claim;
        dodeca_status* verdict;
        bool is_decided = false;
        Weight weight, opening_weight;
        dodeca_g1 weighted_a;
    };
    using Members = std::span<Member* const>;

    Fault read(std::size_t place, const dodeca_groth16_claim& claim);
    [[nodiscard]] std::span<const CommitmentHash> hashes() const;
    [[nodiscard]] bool is_in_g2(const dodeca_g2& b, const api::TwistPoint& end) const;

    Outcome test(Member& member, CommitmentHash hash);
    template <class PointOf>
    dodeca_g1 weighted_sum(Members members, Weight Member::* weight, PointOf point_of);
    std::size_t pair_openings(Members members, std::size_t first);

    void draw_weights(Members members, const Seed& seed);
    std::array<CommitmentHash, 3> hashes_by_likelihood(Member& first);
    dodeca_gt residue_of(Members members);
    bool refuse_bad_bs(Members members);

    const Key& key_;
    const CurveRecord& curve_;
    std::size_t room_;  ///< for so many members
    std::span<Member> members_;
    std::span<Member*> undecided_;
    std::span<std::uint8_t> proofs_;
    std::span<Number> hashes_, powers_;
    std::span<dodeca_g1> openings_;
    std::span<dodeca_pair_input> pairs_;
    std::span<api::TwistPoint> ends_;
    api::Sum<dodeca_g1> sum_;
};

}  // namespace dodeca::groth16
