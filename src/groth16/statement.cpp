#include "groth16/statement.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "base/expand_message.hpp"
#include "encoding/layout.hpp"
#include "groth16/reading.hpp"

namespace dodeca::groth16 {
namespace {

File file_of(const dodeca_groth16_claim& claim) {
    return {DODECA_GROTH16_PROOF, {claim.proof, claim.proof_length}};
}

Fault in_part(dodeca_groth16_part part, Fault fault) {
    fault.part = part;
    return fault;
}

Fault wrong_count(dodeca_status status, const char* things, std::size_t expected,
                  std::size_t found) {
    return Fault(status, {}, "wrong number of ", things, ": ", found, ", but the key takes ",
                 expected)
        .with_counts(expected, found);
}

Number word_at(Bytes words, std::size_t k) {
    return api::read_big_endian(words.subspan(k * word_bytes, word_bytes));
}

Fault fault_of_inputs(const Key& key, const dodeca_groth16_claim& claim, Bytes in_proof) {
    if (claim.input_count != key.head.inputs) {
        return wrong_count(DODECA_ERROR_INPUT_COUNT, "inputs", key.head.inputs, claim.input_count);
    }
    const Bytes inputs(claim.inputs, claim.input_count * word_bytes);
    for (std::size_t k = 0; k < claim.input_count; ++k) {
        if (!is_input(*key.engine.curve, word_at(inputs, k))) return out_of_range({"public", k});
    }
    if (in_proof.size() > inputs.size() ||
        !std::ranges::equal(in_proof, inputs.last(in_proof.size()))) {
        return {DODECA_ERROR_INCONSISTENT,
                {},
                "the proof holds the last ",
                in_proof.size() / word_bytes,
                " inputs, and they differ from those given"};
    }
    return {};
}

void add_word(Hash& hash, const Number& x) {
    std::array<std::uint8_t, word_bytes> word{};
    api::write_big_endian(word, x);
    hash.add(word);
}

/// RFC 9380's hash_to_field, of a message that began with `start_of_message`.
Number to_field(const CurveRecord& curve, const Hash& message, std::string_view tag) {
    std::array<std::uint8_t, word_bytes + 16> uniform{};
    expand_message(uniform, message, {},
                   {reinterpret_cast<const std::uint8_t*>(tag.data()), tag.size()});
    return api::read_scalar(curve, uniform);
}

}  // namespace

std::size_t Statement::proof_bytes(const Key& key) {
    const std::size_t more = key.head.commitments > 0 ? key.head.commitments + 1 : 0;
    return (4 + more) * api::encoded_size<dodeca_g1>(*key.engine.curve);
}

Fault Statement::read(const Key& key, const dodeca_groth16_claim& claim,
                      std::span<std::uint8_t> proof, std::span<Number> hashes) {
    if ((claim.proof == nullptr && claim.proof_length != 0) ||
        (claim.inputs == nullptr && claim.input_count != 0)) {
        return Fault(DODECA_ERROR_NULL);
    }
    const Reading reading = groth16::read(&key.engine, file_of(claim), proof, Depth::trusting);
    if (reading.fault) return reading.fault;
    if (const Fault fault = fault_of_inputs(key, claim, reading.last_inputs)) {
        return in_part(DODECA_GROTH16_INPUTS, fault);
    }
    if (reading.commitments != key.head.commitments) {
        return in_part(DODECA_GROTH16_PROOF,
                       wrong_count(DODECA_ERROR_COMMITMENT_COUNT, "commitments",
                                   key.head.commitments, reading.commitments));
    }
    proof_ = proof;
    inputs_ = {claim.inputs, claim.input_count * word_bytes};
    hashes_ = hashes;
    Plain points(*key.engine.curve, proof.data());
    a = points.point<dodeca_g1>();
    b = points.point<dodeca_g2>();
    c = points.point<dodeca_g1>();
    committed = api::make_identity<dodeca_g1>(*key.engine.curve);
    for (std::size_t k = 0; k < key.head.commitments; ++k) {
        key.engine.integers->points->g1.add_vartime(committed, committed,
                                                    points.point<dodeca_g1>());
    }
    return {};
}

/// By the rules of gnark 0.14.0: each commitment is hashed with the variables that the key lists
/// for it, and χ is the hash of those hashes.
void Statement::hash_commitments(const Key& key, CommitmentHash hash) {
    if (hashes_.empty()) return;
    const CurveRecord& curve = *key.engine.curve;
    const api::Layout<dodeca_g1> layout(key.engine, api::format_on(curve, DODECA_FORMAT_GNARK),
                                        false);
    const bool is_default = hash == CommitmentHash::hash_to_field;
    const auto kind =
        hash == CommitmentHash::keccak256 ? Hash::Kind::keccak256 : Hash::Kind::sha256;
    Plain lists = key.commitment_keys();
    Hash all = start_of_message();
    for (std::size_t k = 0; k < hashes_.size(); ++k) {
        api::Layout<dodeca_g1>::Buffer point{};
        layout.write(point.data(), commitment(key, k));
        Hash message = is_default ? start_of_message() : Hash(kind);
        message.add(Bytes(point).first(layout.size()));
        for (std::size_t left = lists.skip<dodeca_g2>(2).count(); left > 0; --left) {
            add_word(message, variable(lists.count() - 1));
        }
        hashes_[k] = is_default ? to_field(curve, message, "bsb22-commitment")
                                : api::read_scalar(curve, message.digest());
        add_word(all, hashes_[k]);
    }
    challenge = to_field(curve, all, "G16-BSB22");
}

Number Statement::variable(std::size_t k) const {
    const std::size_t inputs = inputs_.size() / word_bytes;
    return k < inputs ? word_at(inputs_, k) : hashes_[k - inputs];
}

dodeca_g1 Statement::commitment(const Key& key, std::size_t k) const {
    return Plain(*key.engine.curve, proof_.data()).skip<dodeca_g1>(4 + k).point<dodeca_g1>();
}

Fault wrong_proof() { return in_part(DODECA_GROTH16_PROOF, Fault(DODECA_ERROR_WRONG_PROOF)); }

Fault fault_of_b(const Key& key, const dodeca_groth16_claim& claim) {
    const Fault fault = read(&key.engine, file_of(claim), {}).fault;
    return fault ? fault : wrong_proof();
}

}  // namespace dodeca::groth16
