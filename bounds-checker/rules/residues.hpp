// The facts about residues that no single one of them reveals (see src/fp_rns/residues.hpp): which
// integer they stand for, how large it is, and that k is rounded rightly.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "rules/check_double.hpp"

namespace dodeca::check {

/// The residues of one element of Fp, or of one sum of products.
using Lanes = std::span<CheckDouble>;
using ConstLanes = std::span<const CheckDouble>;

using LongInteger = std::span<const std::uint64_t>;
using Matrix = std::vector<std::span<const std::int32_t>>;

/// What the generator claims of a curve. The tables of the reduction are not among it: they are
/// read off the operations that the code performs.
struct BasesClaim {
    LongInteger p;
    std::span<const std::int32_t> a, b, scales;
    std::span<const std::int64_t> reduced;
    std::size_t spare;  ///< So many of B's first moduli are no part of N.
};

/// The tables of the conversions.
struct ConversionsClaim {
    LongInteger m_mod_p;
    Matrix from_chunks, from_words;
    std::span<const std::uint32_t> word_inverses;
    std::vector<LongInteger> to_integer, constants;
    Matrix constant_residues;
};

struct ProductOfElements;

/// Each `require` fails the proof unless what it names holds for every input.
class ResidueField {
   public:
    /// Fails the proof unless the moduli are coprime, and the scales as defined.
    explicit ResidueField(const BasesClaim& claim);
    ~ResidueField();

    /// Makes x any value of that magnitude, or of so many units.
    void forget(Lanes x, int size, bool wide) const;
    /// x has that magnitude or so many units, in each residue and as an integer.
    void require_type(ConstLanes x, int size, bool wide, const char* what) const;
    /// x is (Z + q·p)/M for the sum of products Z that it was made from, and has magnitude 1.
    void require_reduced(ConstLanes x) const;
    /// Each residue of x was selected from those of a and b. Its integer is then one of theirs.
    void require_selected(ConstLanes x, ConstLanes a, ConstLanes b) const;
    /// These are the bⱼ and the k of x, which has just been forgotten.
    void require_factors(ConstLanes factors, ConstLanes x) const;
    void require_tables(const ConversionsClaim& claim) const;

    /// The element of Fp that x holds, as a sum.
    [[nodiscard]] std::vector<ProductOfElements> value_of(ConstLanes x, bool wide) const;
    /// The same for the result of a reduction, of which `require_reduced` holds.
    [[nodiscard]] std::vector<ProductOfElements> value_of_reduced(ConstLanes x) const;

   private:
    struct Numbers;
    std::unique_ptr<const Numbers> numbers_;
};

}  // namespace dodeca::check
