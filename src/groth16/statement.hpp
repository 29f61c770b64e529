// A claim once it has been read: all that the equations take of it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "groth16/key.hpp"

namespace dodeca::groth16 {

/// gnark's default, and the two of its Solidity verifiers. No file says which a proof has.
enum class CommitmentHash : std::uint8_t { hash_to_field, keccak256, sha256 };

/// It lies in the scratch. Its B is not yet known to be in G2, or even on the twist.
class Statement {
   public:
    dodeca_g1 a, c;
    dodeca_g2 b;
    Number challenge;  ///< χ, once the commitments are hashed

    /// The size of a plain proof for this key.
    static std::size_t proof_bytes(const Key& key);

    /// `proof` and `hashes` are room for the plain proof, and for one number a commitment.
    Fault read(const Key& key, const dodeca_groth16_claim& claim, std::span<std::uint8_t> proof,
               std::span<Number> hashes);

    /// Derives the last variables, and the challenge.
    void hash_commitments(const Key& key, CommitmentHash hash);

    /// An input, or after those the hash of a commitment.
    [[nodiscard]] Number variable(std::size_t k) const;

    /// Dₖ, or after the last of them the proof of knowledge.
    [[nodiscard]] dodeca_g1 commitment(const Key& key, std::size_t k) const;

    void add_to(Sha256& transcript) const { transcript.add(proof_).add(inputs_); }

   private:
    Bytes proof_, inputs_;
    std::span<Number> hashes_;
};

/// The fault of a claim that is well-formed, and does not hold.
Fault wrong_proof();

/// Why a claim whose B has failed its test is malformed.
Fault fault_of_b(const Key& key, const dodeca_groth16_claim& claim);

}  // namespace dodeca::groth16
