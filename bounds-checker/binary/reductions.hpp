// Montgomery's reduction on residues, as src/fp_rns/reduce.hpp has it in four steps. Each one that
// the machine code performs is held to the definitions of its tables, and its k to be rounded
// rightly. The tables are read off the operations. Whatever else a dividend holds is Z.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "binary/expansion.hpp"

namespace dodeca::binary {

/// What the generator has chosen for a curve. All else is derived here.
struct Bases {
    std::span<const std::uint64_t> p;
    std::span<const std::int32_t> a, b, scales;
    std::size_t spare;  ///< So many of B's first moduli are no part of N.
};

class Reductions {
   public:
    explicit Reductions(const Bases& bases);

    // Both return a complaint or null, and set the operation's `finding`.

    /// For the remainder of `carry.a` by `carry.b`.
    const char* check_remainder(const Record& record, Operation& carry);
    /// For the integer nearest to the estimate `rounding.b`.
    const char* check_k(const Record& record, Operation& rounding);

   private:
    using Row = std::vector<i64>;

    /// Of a remainder in B, the ξᵢ in it. Of a k, the bⱼ. They are numbers of doubles.
    struct Finding {
        std::uint32_t number = 0;
        std::vector<std::uint32_t> doubles;
    };
    /// weight·x, for a remainder by modulus number `index` of the other base, or for k.
    struct Part {
        std::size_t index;
        i64 weight;
        std::uint32_t id;
    };

    void gather(const Record& record, const Term& x, i64 weight, i64 modulus, const Row& base);
    [[nodiscard]] bool parts_are(const std::vector<Row>& matrix, std::size_t column,
                                 i64 modulus) const;
    const char* check_step_2(const Record& record, Operation& carry, std::size_t j);
    const char* check_step_4(const Record& record, const Operation& carry, std::size_t i);
    double error_of(const Record& record, const Term& estimate, Finding& found, u64& seen);

    Finding& new_finding(Operation& operation);
    [[nodiscard]] const Finding* finding_of(const Record& record, std::uint32_t id) const;

    Row a_, b_;
    std::size_t spare_;
    std::vector<Row> to_b_, to_a_;
    std::vector<double> shares_;  ///< Cⱼ/N, to within 2⁻⁵³
    double largest_r_;            ///< over N

    std::vector<Part> parts_;  ///< of the dividend under way
    std::vector<Finding> findings_ = std::vector<Finding>(1U << 13U);
    std::uint32_t count_ = 0;
};

}  // namespace dodeca::binary
