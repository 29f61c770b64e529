#include "groth16/formats.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "dispatch/schedule.hpp"

namespace dodeca::groth16 {
namespace {

constexpr std::size_t most_inputs = DODECA_GROTH16_MAX_INPUTS;
constexpr std::size_t most_commitments = DODECA_GROTH16_MAX_COMMITMENTS;
constexpr std::size_t most_points = 1 + most_inputs + most_commitments;
constexpr const char* is_infinite = "the point is infinity, which no set-up gives";

// ---- What the formats share ----

template <class Object>
void copy_finite(Cursor& file, const char* name) {
    const auto point = file.point<Object>({name});
    if (is_infinity_vartime(point)) file.note({DODECA_ERROR_INFINITY, {name}, is_infinite});
    file.write(point);
}

void copy_points(Cursor& file, std::size_t count, const char* name) {
    for (std::size_t k = 0; k < count; ++k) file.write(file.point<dodeca_g1>({name, k}));
}

void copy_ic(Cursor& file, std::size_t size_of_count, const char* name) {
    const std::size_t count = file.count(size_of_count, {name}, file.g1_bytes(), most_points);
    if (count == 0) {
        file.note({DODECA_ERROR_INCONSISTENT, {name}, "expected a list of one point or more"});
    }
    file.reading.points = count;
    file.write_count(count);
    copy_points(file, count, name);
}

void copy_proof(Cursor& file, const char* a, const char* b, const char* c) {
    file.write(file.point<dodeca_g1>({a}));
    file.write(file.point<dodeca_g2>({b}, true));
    file.write(file.point<dodeca_g1>({c}));
}

void copy_inputs(Cursor& file, std::size_t count) {
    for (std::size_t k = 0; k < count; ++k) file.write(file.input({"public", k}), word_bytes);
}

/// The part of a key that is about commitments: for each, a pair of points and a list of places.
class CommitmentKeys {
   public:
    CommitmentKeys(Cursor& file, std::size_t count) : file_(file) {
        file.reading.commitments = count;
        file.write_count(count);
        if (count > 0 && file.reading.points <= count) {
            file.note({DODECA_ERROR_INCONSISTENT,
                       {},
                       "the key has too few points for its ",
                       count,
                       " commitments"});
        }
    }

    void copy_pair(std::size_t k) {
        const auto g = copy_point(k, "G");
        copy_point(k, "GSigmaNeg");
        if (k == 0) first_g_ = api::numbers_of(g);
        if (api::numbers_of(g) != first_g_) {
            refuse(DODECA_ERROR_INCONSISTENT, k, "G differs from that of commitment 0");
        }
    }

    /// Places count from 1, and run on through the hashes of the commitments before this one.
    void copy_places(std::size_t k, std::size_t each, const char* name) {
        const std::size_t count = file_.count(count_bytes, {name}, each, most_inputs);
        places_ += count;
        if (!file_.limit(places_, most_inputs, "committed inputs")) return;
        file_.write_count(count);
        const std::size_t last = file_.reading.points - 1 - file_.reading.commitments + k;
        for (std::size_t j = 0; j < count; ++j) {
            const std::uint64_t place = file_.integer(each, {name});
            if (place < 1 || place > last) {
                refuse(DODECA_ERROR_INCONSISTENT, k, "a committed input is not among 1 to ", last);
            }
            file_.write_count(static_cast<std::size_t>(place));
        }
    }

   private:
    dodeca_g2 copy_point(std::size_t k, const char* member) {
        const auto point = file_.point<dodeca_g2>({"CommitmentKeys", k, member});
        if (is_infinity_vartime(point)) refuse(DODECA_ERROR_INFINITY, k, member, ": ", is_infinite);
        file_.write(point);
        return point;
    }

    template <class... Words>
    void refuse(dodeca_status status, std::size_t k, const Words&... words) {
        Fault fault(status, {}, "commitment ", k, ": ", words...);
        fault.field = "CommitmentKeys";
        fault.index = k;
        file_.note(fault);
    }

    Cursor& file_;
    api::Numbers<dodeca_g2> first_g_{};
    std::size_t places_ = 0;
};

// ---- Our plain form ----

void plain_key(Cursor& file) {
    std::array<std::uint8_t, name_bytes> name{};
    std::ranges::copy(std::string_view(file.curve.name), name.begin());
    if (!std::ranges::equal(file.take(name_bytes, {"curve"}), name)) {
        file.misfit(Fault(DODECA_ERROR_UNRECOGNIZED));
        return;
    }
    ++file.reading.evidence;
    file.write_name();
    copy_finite<dodeca_g1>(file, "alpha");
    for (const char* point : {"beta", "gamma", "delta"}) copy_finite<dodeca_g2>(file, point);
    copy_ic(file, count_bytes, "IC");
    const std::size_t count =
        file.count(count_bytes, {"CommitmentKeys"}, 4 * file.g1_bytes(), most_commitments);
    CommitmentKeys keys(file, count);
    for (std::size_t k = 0; k < count; ++k) {
        keys.copy_pair(k);
        keys.copy_places(k, count_bytes, "places");
    }
}

// ---- Contracts ----

/// The words of EIP-197, which are our encoding, or those of EIP-2537. Commitments and their proof
/// of knowledge follow with no count, as gnark's MarshalSolidity has them from version 0.15 on.
void contract_proof(Cursor& file) {
    // SP1 and RISC Zero begin with bytes that select a verifier. From version 6, SP1 goes on with
    // the last three inputs: an exit code, the root of its keys, and a nonce.
    constexpr std::size_t selector_bytes = 4;
    constexpr std::size_t inputs_of_sp1 = 3;
    const std::size_t with_selector = selector_bytes + 4 * file.g1_bytes();
    const bool has_inputs = file.rest().size() == with_selector + inputs_of_sp1 * word_bytes;
    if (has_inputs || file.rest().size() == with_selector) file.take(selector_bytes, {"selector"});
    if (has_inputs) {
        file.reading.last_inputs = file.rest().first(inputs_of_sp1 * word_bytes);
        for (const char* name : {"exit_code", "vk_root", "proof_nonce"}) file.input({name});
    }

    copy_proof(file, "A", "B", "C");
    const std::size_t more = api::count_in(file.rest().size(), file.g1_bytes()).value_or(0);
    if (more < 2 || !file.limit(more - 1, most_commitments, "commitments")) return;
    file.reading.commitments = more - 1;
    copy_points(file, more - 1, "Commitments");
    file.write(file.point<dodeca_g1>({"CommitmentPok"}));
}

// ---- gnark's WriteTo and WriteRawTo ----

/// All the lists of places come first, and then all the pairs.
void gnark_commitment_keys(Cursor& file) {
    constexpr const char* name = "PublicAndCommitmentCommitted";
    constexpr std::size_t place_bytes = 8;
    const std::size_t pair_bytes = 4 * file.g1_bytes();
    const std::size_t lists = file.count(count_bytes, {name}, count_bytes, most_commitments);
    Bytes places = file.rest();
    for (std::size_t k = 0; k < lists; ++k) {
        file.take(place_bytes * file.count(count_bytes, {name}, place_bytes, most_inputs), {name});
    }

    // Versions 0.9 and 0.10 end in one pair with no count, whether it is needed or not.
    if (file.rest().size() == pair_bytes) {
        file.point<dodeca_g2>({"CommitmentKey.G"});
        file.point<dodeca_g2>({"CommitmentKey.GRootSigmaNeg"});
        if (lists > 0) {
            file.note({DODECA_ERROR_INCONSISTENT,
                       {"CommitmentKey"},
                       "commitments of gnark before version 0.11 have other rules, which we do "
                       "not verify"});
        }
        file.write_count(0);
        return;
    }

    const std::size_t pairs =
        file.count(count_bytes, {"CommitmentKeys"}, pair_bytes, most_commitments);
    if (pairs != lists) {
        file.stop(Fault(DODECA_ERROR_INCONSISTENT, {}, "there are keys for ", pairs,
                        " commitments, but lists of inputs for ", lists)
                      .with_counts(lists, pairs));
    }
    CommitmentKeys keys(file, pairs);
    for (std::size_t k = 0; k < pairs; ++k) {
        keys.copy_pair(k);
        const Bytes next_pair = file.rest();
        file.go_to(places);
        keys.copy_places(k, place_bytes, name);
        places = file.rest();
        file.go_to(next_pair);
    }
}

void gnark_key(Cursor& file) {
    file.write_name();
    copy_finite<dodeca_g1>(file, "G1.Alpha");
    file.point<dodeca_g1>({"G1.Beta"});
    copy_finite<dodeca_g2>(file, "G2.Beta");
    copy_finite<dodeca_g2>(file, "G2.Gamma");
    file.point<dodeca_g1>({"G1.Delta"});
    copy_finite<dodeca_g2>(file, "G2.Delta");
    copy_ic(file, count_bytes, "G1.K");
    gnark_commitment_keys(file);
}

void gnark_proof(Cursor& file) {
    copy_proof(file, "Ar", "Bs", "Krs");
    const std::size_t count =
        file.count(count_bytes, {"Commitments"}, file.g1_bytes(), most_commitments);
    file.reading.commitments = count;
    copy_points(file, count, "Commitments");
    const auto knowledge = file.point<dodeca_g1>({"CommitmentPok"});
    if (count > 0) {
        file.write(knowledge);
    } else if (!is_infinity_vartime(knowledge)) {
        file.note(
            {DODECA_ERROR_INCONSISTENT, {}, "there is a proof of knowledge, but no commitment"});
    }
}

/// A witness: the numbers of its public and secret values, then a list of them all.
void gnark_inputs(Cursor& file) {
    const Field witness{"witness"};
    const std::uint64_t known = file.integer(count_bytes, witness);
    const std::uint64_t secret = file.integer(count_bytes, witness);
    const std::uint64_t total = file.peek(0, count_bytes);
    if (total > 0 && total == known + secret) {
        file.reading.evidence += 2;
        if (secret > 0) {
            file.stop({DODECA_ERROR_FOREIGN,
                       {},
                       "this is a witness of gnark with its secret part; its Public() method "
                       "gives the inputs"});
        }
    }
    const std::size_t count = file.count(count_bytes, witness, word_bytes, most_inputs);
    if ((known != total || secret != 0) && count * word_bytes == file.rest().size()) {
        file.note({DODECA_ERROR_INCONSISTENT, witness, "it has ", total, " values, not ", known,
                   " public, ", secret, " secret"});
    }
    copy_inputs(file, count);
}

// ---- arkworks' CanonicalSerialize ----

constexpr std::size_t long_count_bytes = 8;

void arkworks_key(Cursor& file) {
    file.write_name();
    copy_finite<dodeca_g1>(file, "alpha_g1");
    for (const char* name : {"beta_g2", "gamma_g2", "delta_g2"}) copy_finite<dodeca_g2>(file, name);
    copy_ic(file, long_count_bytes, "gamma_abc_g1");
    file.write_count(0);
    // A proving key runs on with β and δ in G1, and a list with a point for each variable.
    const std::uint64_t variables = file.peek(2 * file.g1_bytes(), long_count_bytes);
    if (!file.reading.fault && variables > 0 && variables >= file.reading.points &&
        variables >> 32U == 0) {
        file.stop({DODECA_ERROR_FOREIGN,
                   {},
                   "this is a proving key of arkworks; its `vk` is the verification key"});
    }
}

void arkworks_proof(Cursor& file) { copy_proof(file, "a", "b", "c"); }

void arkworks_inputs(Cursor& file) {
    const std::uint64_t count = file.peek(0, long_count_bytes);
    if (count > 0 && count >> 24U == 0) ++file.reading.evidence;
    copy_inputs(file, file.count(long_count_bytes, {"inputs"}, word_bytes, most_inputs));
}

using enum Dialect::Of;
constexpr bool compressed = true;
constexpr const Curve* bls12_381 = &curves[1];

constexpr auto all_formats = std::to_array<Format>({
    {DODECA_GROTH16_KEY, "gnark", {gnark, compressed}, gnark_key},
    {DODECA_GROTH16_KEY, "gnark", {gnark}, gnark_key},
    {DODECA_GROTH16_KEY, "arkworks", {arkworks, compressed}, arkworks_key},
    {DODECA_GROTH16_KEY, "arkworks", {arkworks}, arkworks_key},
    {DODECA_GROTH16_KEY, "arkworks", {arkworks_0_3, compressed}, arkworks_key, bls12_381},
    {DODECA_GROTH16_KEY, "arkworks", {arkworks_0_3}, arkworks_key},
    {DODECA_GROTH16_KEY, "plain", {dodeca}, plain_key},

    {DODECA_GROTH16_PROOF, "ethereum", {dodeca}, contract_proof},
    {DODECA_GROTH16_PROOF, "ethereum", {eip_2537}, contract_proof, bls12_381},
    {DODECA_GROTH16_PROOF, "gnark", {gnark, compressed}, gnark_proof},
    {DODECA_GROTH16_PROOF, "gnark", {gnark}, gnark_proof},
    {DODECA_GROTH16_PROOF, "arkworks", {arkworks, compressed}, arkworks_proof},
    {DODECA_GROTH16_PROOF, "arkworks", {arkworks}, arkworks_proof},
    {DODECA_GROTH16_PROOF, "arkworks", {arkworks_0_3, compressed}, arkworks_proof, bls12_381},
    {DODECA_GROTH16_PROOF, "arkworks", {arkworks_0_3}, arkworks_proof},

    {DODECA_GROTH16_INPUTS, "gnark", {gnark}, gnark_inputs},
    {DODECA_GROTH16_INPUTS, "arkworks", {arkworks}, arkworks_inputs},
});

}  // namespace

std::span<const Format> formats() { return all_formats; }

}  // namespace dodeca::groth16
