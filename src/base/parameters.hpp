// What a curve is to the templates. tools/constants writes one such struct for each curve of
// curves.toml, as curves/<name>.hpp in the build directory.
//
//   Parameters                 the struct itself, for types that derive from it
//   Family                     its struct in family/
//   name, bits, order_bits     bits of p and of r
//   Integer                    limbs enough for p
//   FpValue, Fp2Value          a field element as integers below p, real part first
//   p, r                       the field's size, and the order of G1, G2 and GT
//   n_is_prime                 whether the curve has just r points
//   montgomery_r_squared       R² mod p, for the R of fp_mont/words.hpp
//   i_squared, xi_re, xi_im    the tower
//   b, twist_b, twist_three_b  b, b' and 3b', where the twist is y² = x³ + b'
//   twist_is_m_type            b' is b·ξ if so, and b/ξ if not
//   g1, g2                     the generators' x and y
//   frobenius[n − 1][k]        ξ^(k(pⁿ − 1)/6), for n = 1, 2, 3
//   twist_frobenius[n − 1]     what the pⁿ-power map multiplies x and y of the twist by
//   moves                      of the Miller loop
//   u_root_digits              the v with |u| = v^u_root_degree in signed binary, highest digit
//                              first; its digits may pass ±1
//   u_is_negative
//   r_digits, cofactor_digits  r, and the `cofactor` of curves.toml, in signed binary
//   g2_has_short_test, gt_…    whether the family's `short_multiple_of_r` tests membership
//   loop_tests_g2              whether the last point of a Miller loop does, for G2
//   cube_root_of_one           the β of the endomorphism (β·x, y) of G1
//   g1_split, frobenius_split  for that endomorphism, and for the Frobenius map on G2 and GT
//   two_adicity, half_odd_part p − 1 = 2^two_adicity·(2·half_odd_part + 1)
//   root_of_unity              of order 2^two_adicity
//   one_half, over_i_squared
//   g1_map, g2_map             the constants of hashing, as Svdw or as Sswu
//   mcl_exponent               the power of our pairing that mcl computes
//   Ring                       where twelve doubles hold p: the radix, fold table, carry
//                              schedules and bounds of fp_poly/digits.hpp
//   Residues                   the bases, tables and bounds of fp_rns/residues.hpp
//   TooFewResidues             smaller bases that claim the same budget: a mutant for the checker
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "base/limbs.hpp"

namespace dodeca {

struct Bn;
struct Bls12;

/// What a step of the Miller loop does to its point T, which starts at Q. π is the Frobenius map.
enum class Move : std::uint8_t { twice, plus_q, minus_q, plus_pi_q, minus_pi2_q };

/// Carrying the high digits whose bits are set in `carries` lets the fold take `units`.
struct FoldPlan {
    std::uint32_t carries;
    int units;
};

/// For an endomorphism with the eigenvalue λ: a short basis of the vectors with Σ kᵢ·λⁱ ≡ 0 mod r.
template <std::size_t Parts, std::size_t N>
struct Split {
    unsigned bits;  ///< The parts of a scalar lie within ±2^bits.
    /// 2^(64(N + 1)) times the share of each row in (1, 0, …).
    std::array<Limbs<N + 1>, Parts> ratios;
    std::array<std::array<Limbs<N>, Parts>, Parts> basis;  ///< in two's complement
};

/// The constants of Shallue and van de Woestijne's map to the curve y² = g(x).
template <class T>
struct Svdw {
    T z, g_of_z, minus_half_z;
    T offset_factor;  ///< the even root of −3Z²·g(Z)
    T ratio_factor;   ///< −4·g(Z)/(3Z²)
};

/// The constants of the simplified SWU map to y² = x³ + a·x + b, and of the isogeny from there:
/// (x, y) goes to (X/D², y·Y/D³), for polynomials in x that have their lowest terms first.
template <class T, std::size_t Degree>
struct Sswu {
    T a, b, z, minus_b_over_a, b_over_za;
    std::array<typename T::value_type, 1> root_of_minus_norm;  ///< of Z, in Fp
    std::array<T, Degree + 1> kernel;                          ///< D
    std::array<T, 2 * Degree + 2> x_numerator;
    std::array<T, 3 * Degree + 1> y_numerator;
};

}  // namespace dodeca
