// A verification key in the caller's memory.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "base/sha256.hpp"
#include "groth16/fault.hpp"
#include "groth16/plain.hpp"
#include "protocol/sum.hpp"

/// The head of a key. After it come its plain form, its prepared points and its tables.
struct dodeca_groth16_key {
    std::uint64_t tag;
    dodeca_curve curve;
    std::size_t inputs, commitments, plain_bytes;
    /// So many of the inputs' points, from the first on, have a table with these windows.
    std::size_t tables;
    dodeca::Windows windows;
    dodeca::Sha256::Digest digest;  ///< of the plain form
    dodeca_g1 alpha;
    dodeca_g2 minus_beta;
    dodeca_gt loop_of_alpha;  ///< The Miller loop of α and −β.
};

namespace dodeca::groth16 {

/// The memory for any key that these bytes may be.
std::size_t size_of_key(Bytes bytes, unsigned options);

/// Reads, checks and prepares a key, on the given curve or else on its own.
Fault make_key(const dodeca_curve* curve, dodeca_groth16_key& out, std::size_t capacity,
               Bytes bytes, unsigned options);

/// Nothing, if `make_key` did not write the key.
std::optional<Engine> engine_of(const dodeca_groth16_key& key);

class Key {
   public:
    static constexpr std::size_t most_tables = 64;

    Key(const dodeca_groth16_key& of, const Engine& on);

    const dodeca_groth16_key& head;
    const Engine& engine;

    /// The inputs, and after them the hashes of the commitments.
    [[nodiscard]] std::size_t variables() const { return head.inputs + head.commitments; }

    /// IC₀ is for the constant 1, and the variables follow.
    [[nodiscard]] dodeca_g1 ic(std::size_t k) const {
        return Plain(ic_).skip<dodeca_g1>(k).point<dodeca_g1>();
    }
    /// The plain form, from the G of the first commitment on.
    [[nodiscard]] Plain commitment_keys() const {
        return Plain(ic_).skip<dodeca_g1>(1 + variables()).skip_counts(1);
    }

    [[nodiscard]] const dodeca_g2_prepared* minus_gamma() const { return prepared_; }
    [[nodiscard]] const dodeca_g2_prepared* minus_delta() const { return prepared_ + 1; }
    [[nodiscard]] const dodeca_g2_prepared* g() const { return prepared_ + 2; }
    [[nodiscard]] const dodeca_g2_prepared* minus_sigma(std::size_t k) const {
        return prepared_ + 3 + k;
    }

    /// Adds Σ x(k)·ICₖ₊₁, over all the variables.
    template <class ScalarAt>
    void add_variables(api::Sum<dodeca_g1>& sum, ScalarAt x) const {
        if (head.tables > 0) {
            std::array<Number, most_tables> scalars;
            for (std::size_t k = 0; k < head.tables; ++k) scalars[k] = x(k);
            sum.add(from_tables(std::span(scalars).first(head.tables)));
        }
        for (std::size_t k = head.tables; k < variables(); ++k) sum.add(ic(1 + k), x(k));
    }

   private:
    [[nodiscard]] dodeca_g1 from_tables(std::span<const Number> scalars) const;

    Plain ic_;
    const dodeca_g2_prepared* prepared_;
    const void* tables_;
};

}  // namespace dodeca::groth16
