#include "groth16/verifier.hpp"

#include <algorithm>
#include <functional>
#include <new>

#include "groth16/reading.hpp"
#include "protocol/encoded_pairs.hpp"

namespace dodeca::groth16 {
namespace {

using enum CommitmentHash;
constexpr auto all_hashes = std::array{hash_to_field, keccak256, sha256};

}  // namespace

Verifier::Verifier(const Key& key, Scratch& scratch, std::size_t claims)
    : key_(key),
      curve_(*key.engine.curve),
      room_(std::clamp<std::size_t>(claims, 1, group_size)),
      members_(scratch.take<Member>(room_)),
      undecided_(scratch.take<Member*>(room_)),
      proofs_(scratch.take<std::uint8_t>(room_ * Statement::proof_bytes(key))),
      hashes_(scratch.take<Number>(room_ * key.head.commitments)),
      powers_(scratch.take<Number>(room_)),
      openings_(scratch.take<dodeca_g1>(key.head.commitments + 1)),
      pairs_(scratch.take<dodeca_pair_input>(room_ + 3 + key.head.commitments + 1)),
      ends_(scratch.take<api::TwistPoint>(room_)),
      sum_(key.engine, scratch, std::max(room_, 1 + key.variables() - key.head.tables)) {}

Fault Verifier::read(std::size_t place, const dodeca_groth16_claim& claim) {
    const std::size_t size = Statement::proof_bytes(key_);
    const std::size_t commitments = key_.head.commitments;
    Member& member = *new (&members_[place]) Member;
    member.claim = &claim;
    return member.statement.read(key_, claim, proofs_.subspan(place * size, size),
                                 hashes_.subspan(place * commitments, commitments));
}

std::span<const CommitmentHash> Verifier::hashes() const {
    return std::span(all_hashes).first(key_.head.commitments > 0 ? all_hashes.size() : 1);
}

/// B's Miller loop has ended at a multiple of B, which tests it at no cost.
bool Verifier::is_in_g2(const dodeca_g2& b, const api::TwistPoint& end) const {
    return api::passes_by_loop(key_.engine, b, end).bits != 0;
}

template <class PointOf>
dodeca_g1 Verifier::weighted_sum(Members members, Weight Member::* weight, PointOf point_of) {
    return api::weighted_sum(curve_, sum_, members, weight, [&](const Member& member) {
        return std::invoke(point_of, member.statement);
    });
}

/// Writes the pairs of the members' second equations, each raised to its `opening_weight`, from
/// pair number `first` on. Returns the number after the last.
std::size_t Verifier::pair_openings(Members members, std::size_t first) {
    const std::size_t count = key_.head.commitments;
    if (count == 0) return first;
    for (const std::size_t k : {std::size_t{0}, count}) {  // D₀ and K
        openings_[k] =
            weighted_sum(members, &Member::opening_weight,
                         [&](const Statement& statement) { return statement.commitment(key_, k); });
    }
    for (std::size_t j = 0; j < members.size(); ++j) powers_[j] = members[j]->opening_weight.value;
    for (std::size_t k = 1; k < count; ++k) {
        for (std::size_t j = 0; j < members.size(); ++j) {
            const Statement& statement = members[j]->statement;
            powers_[j] = curve_.scalars.multiply(powers_[j], statement.challenge);
            sum_.add(statement.commitment(key_, k), powers_[j]);
        }
        openings_[k] = sum_.take();
    }
    for (std::size_t k = 0; k <= count; ++k) {
        pairs_[first + k] = {&openings_[k], nullptr, k < count ? key_.minus_sigma(k) : key_.g()};
    }
    return first + count + 1;
}

// ---- One proof ----

Verifier::Outcome Verifier::test(Member& member, CommitmentHash hash) {
    Statement& statement = member.statement;
    statement.hash_commitments(key_, hash);
    key_.add_variables(sum_, [&](std::size_t k) { return statement.variable(k); });
    sum_.add(key_.ic(0));
    sum_.add(statement.committed);
    const dodeca_g1 at_gamma = sum_.take();

    const std::array<dodeca_pair_input, 3> pairs{{{&statement.a, &statement.b, nullptr},
                                                  {&at_gamma, nullptr, key_.minus_gamma()},
                                                  {&statement.c, nullptr, key_.minus_delta()}}};
    api::PairingProduct equation(key_.engine, key_.head.loop_of_alpha);
    equation.take(pairs, ends_.first(1));
    if (!is_in_g2(statement.b, ends_[0])) return Outcome::has_bad_b;
    if (equation.is_one().bits == 0) return Outcome::fails;

    member.opening_weight = Weight::one();
    api::PairingProduct opening(key_.engine);
    opening.take(pairs_.first(pair_openings(std::array{&member}, 0)));
    return opening.is_one().bits != 0 ? Outcome::holds : Outcome::fails;
}

Fault Verifier::verify(const dodeca_groth16_claim& claim) {
    if (Fault fault = read(0, claim)) return fault;
    for (const CommitmentHash hash : hashes()) {
        const Outcome outcome = test(members_[0], hash);
        if (outcome == Outcome::holds) return {};
        if (outcome == Outcome::has_bad_b) return fault_of_b(key_, claim);
    }
    return wrong_proof();
}

// ---- A group of proofs ----

void Verifier::draw_weights(Members members, const Seed& seed) {
    Sha256 transcript;
    transcript.add(seed).add(key_.head.digest);
    for (const Member* member : members) member->statement.add_to(transcript);
    const Sha256::Digest root = transcript.digest();
    for (std::size_t k = 0; k < members.size(); ++k) {
        Member& member = *members[k];
        const Sha256::Digest bytes = Sha256().add(root).add_byte(k).digest();
        member.weight = Weight::from(curve_, Bytes(bytes).first(Weight::random_bytes));
        member.opening_weight = Weight::from(curve_, Bytes(bytes).last(Weight::random_bytes));
        sum_.add(member.statement.a, member.weight.value);
        member.weighted_a = sum_.take();
    }
}

/// The product of the members' weighted equations. It leaves the ends of their loops in `ends_`.
dodeca_gt Verifier::residue_of(Members members) {
    Number total{};
    for (const Member* member : members)
        total = api::add_scalars(curve_, total, member->weight.value);
    const auto weighted_variable = [&](std::size_t k) {
        Number sum{};
        for (const Member* member : members) {
            const Number x = member->statement.variable(k);
            sum = api::add_scalars(curve_, sum, curve_.scalars.multiply(member->weight.value, x));
        }
        return sum;
    };

    if (key_.head.commitments > 0)
        sum_.add(weighted_sum(members, &Member::weight, &Statement::committed));
    sum_.add(key_.ic(0), total);
    key_.add_variables(sum_, weighted_variable);
    const dodeca_g1 at_gamma = sum_.take();
    const dodeca_g1 at_delta = weighted_sum(members, &Member::weight, &Statement::c);
    sum_.add(key_.head.alpha, total);
    const dodeca_g1 at_beta = sum_.take();

    std::size_t count = 0;
    for (const Member* member : members) {
        pairs_[count++] = {&member->weighted_a, &member->statement.b, nullptr};
    }
    pairs_[count++] = {&at_beta, &key_.head.minus_beta, nullptr};
    pairs_[count++] = {&at_gamma, nullptr, key_.minus_gamma()};
    pairs_[count++] = {&at_delta, nullptr, key_.minus_delta()};
    api::PairingProduct product(key_.engine);
    product.take(pairs_.first(pair_openings(members, count)), ends_.first(members.size()));
    return product.value();
}

/// Follows `residue_of`. Says whether any B has failed, which leaves that residue meaningless.
bool Verifier::refuse_bad_bs(Members members) {
    bool has_any = false;
    for (std::size_t k = 0; k < members.size(); ++k) {
        Member& member = *members[k];
        if (is_in_g2(member.statement.b, ends_[k])) continue;
        *member.verdict = fault_of_b(key_, *member.claim).status;
        member.is_decided = has_any = true;
    }
    return has_any;
}

/// The proofs of a group have mostly one prover, so the hash of the first is tried first.
std::array<CommitmentHash, 3> Verifier::hashes_by_likelihood(Member& first) {
    auto order = all_hashes;
    for (std::size_t k = 0; key_.head.commitments > 0 && k < order.size(); ++k) {
        if (test(first, order[k]) != Outcome::holds) continue;
        std::swap(order[0], order[k]);
        break;
    }
    return order;
}

void Verifier::verify_group(std::span<const dodeca_groth16_claim> claims, dodeca_status* verdicts,
                            const Seed& seed) {
    std::size_t count = 0;
    for (std::size_t k = 0; k < claims.size(); ++k) {
        const Fault fault = read(k, claims[k]);
        verdicts[k] = fault ? fault.status : DODECA_ERROR_WRONG_PROOF;
        members_[k].verdict = &verdicts[k];
        if (!fault) undecided_[count++] = &members_[k];
    }
    if (count == 0) return;
    const auto undecided = [&] {
        std::size_t kept = 0;
        for (Member* member : undecided_.first(count)) {
            if (!member->is_decided) undecided_[kept++] = member;
        }
        return undecided_.first(count = kept);
    };

    const auto order = hashes_by_likelihood(*undecided_[0]);
    draw_weights(undecided(), seed);
    for (const CommitmentHash hash : std::span(order).first(hashes().size())) {
        if (undecided().empty()) return;
        for (Member* member : undecided()) member->statement.hash_commitments(key_, hash);
        dodeca_gt residue = residue_of(undecided());
        if (refuse_bad_bs(undecided())) residue = residue_of(undecided());
        api::sift(
            key_.engine, Members(undecided()), residue,
            [&](Members some) { return residue_of(some); },
            [](Member& member) {
                *member.verdict = DODECA_OK;
                member.is_decided = true;
            });
    }
}

}  // namespace dodeca::groth16
