// Verifying many signatures, in variable time. With the weights wᵢ, their equations become
//
//     e(K₁, H(m₁))^w₁ ⋯ e(Kₙ, H(mₙ))^wₙ · e(−G, Σ wᵢ·Sᵢ) = 1,
//
// where each power is taken as a multiple of the argument that lies in G1.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <new>
#include <span>
#include <type_traits>

#include "base/sha256.hpp"
#include "bls/verify.hpp"
#include "protocol/weights.hpp"

namespace dodeca::bls {

template <class Key>
class BatchVerifier {
    using Signature = typename Scheme<Key>::Signature;

   public:
    /// So many claims are tested together. With the pair of −G they fill eight rounds of 16 loops.
    /// A fixed size keeps the time linear however many are wrong, and the memory flat.
    static constexpr std::size_t group_size = 127;

    BatchVerifier(const Scheme<Key>& scheme, api::Scratch& scratch, std::size_t count)
        : scheme_(scheme),
          room_(std::min(count, group_size)),
          members_(scratch.take<Member>(room_)),
          well_formed_(scratch.take<Member*>(room_)),
          pairs_(scratch.take<dodeca_pair_input>(room_ + 1)),
          sum_(scheme.engine, scratch, room_) {}

    /// Takes up to `group_size` claims.
    void verify_group(std::span<const dodeca_bls_claim> claims, dodeca_status* verdicts,
                      const api::Seed& seed) {
        if (claims.size() == 1) {
            *verdicts = verify(scheme_, claims[0]).status;
            return;
        }
        std::size_t count = 0;
        for (std::size_t k = 0; k < claims.size(); ++k) {
            Member& member = *new (&members_[count]) Member;
            const dodeca_status status = read(member.equation, claims[k]);
            verdicts[k] = status != DODECA_OK ? status : DODECA_ERROR_WRONG_SIGNATURE;
            member.verdict = &verdicts[k];
            if (status == DODECA_OK) well_formed_[count++] = &member;
        }
        if (count == 0) return;
        const Members members = well_formed_.first(count);
        weigh(members, seed);
        api::sift(
            scheme_.engine, members, residue_of(members),
            [&](Members some) { return residue_of(some); },
            [](const Member& member) { *member.verdict = DODECA_OK; });
    }

   private:
    struct Member {
        Equation<Key> equation;  ///< Once it is weighed, its key or its hash holds the weight.
        api::Weight weight;
        dodeca_status* verdict;
    };
    using Members = std::span<Member* const>;

    dodeca_status read(Equation<Key>& equation, const dodeca_bls_claim& claim) const {
        if (lacks_message(claim.what)) return DODECA_ERROR_NULL;
        const Fault fault = equation.read(scheme_, claim.what.key, claim.signature, Tests::all);
        if (!fault) equation.hash = scheme_.hash_of_message(equation.key, message_of(claim.what));
        return fault.status;
    }

    void weigh(Members members, const api::Seed& seed) const {
        Sha256 transcript;
        transcript.add(seed);
        for (const Member* member : members) {
            const auto& [key, signature, hash] = member->equation;
            transcript.add(scheme_.compressed(key).bytes());
            transcript.add(scheme_.compressed(signature).bytes());
            transcript.add(scheme_.compressed(hash).bytes());
        }
        const Sha256::Digest root = transcript.digest();
        for (std::size_t k = 0; k < members.size(); ++k) {
            Member& member = *members[k];
            const Sha256::Digest bytes = Sha256().add(root).add_byte(k).digest();
            member.weight = api::Weight::from(*scheme_.engine.curve,
                                              Bytes(bytes).first(api::Weight::random_bytes));
            dodeca_g1& point = in_g1(member.equation);
            api::few_multiples_vartime<dodeca_g1>(scheme_.engine, point, {&point, 1},
                                                  &member.weight.value);
        }
    }

    static dodeca_g1& in_g1(Equation<Key>& equation) {
        if constexpr (std::is_same_v<Key, dodeca_g1>) {
            return equation.key;
        } else {
            return equation.hash;
        }
    }

    /// The product of the members' weighted equations.
    dodeca_gt residue_of(Members members) {
        const Key minus_g = api::minus_generator<Key>(scheme_.engine);
        const Signature sum =
            api::weighted_sum(*scheme_.engine.curve, sum_, members, &Member::weight,
                              [](const Member& member) { return member.equation.signature; });
        std::size_t count = 0;
        for (const Member* member : members)
            pairs_[count++] = pair_of(member->equation.key, member->equation.hash);
        pairs_[count++] = pair_of(minus_g, sum);
        api::PairingProduct product(scheme_.engine);
        product.take(pairs_.first(count));
        return product.value();
    }

    const Scheme<Key>& scheme_;
    std::size_t room_;  ///< for so many members
    std::span<Member> members_;
    std::span<Member*> well_formed_;
    std::span<dodeca_pair_input> pairs_;
    api::Sum<Signature> sum_;
};

}  // namespace dodeca::bls
