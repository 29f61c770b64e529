// What a curve is to the templates. tools/constants writes one such struct for each curve of
// curves.toml, as curves/<name>.hpp in the build directory.
//
//   Parameters                 the struct itself, for types that derive from it
//   name, bits, order_bits     bits of p and of r
//   Integer                    limbs enough for p
//   FpValue, Fp2Value          a field element as integers below p, real part first
//   p, r                       the field's size, and the order of G1, G2 and GT
//   g1_has_cofactor            whether the curve has more than r points
//   montgomery_r_squared       R² mod p, for the R of fp_mont/words.hpp
//   i_squared, xi_re, xi_im    the tower
//   b, three_b, twist_three_b  b, 3b and 3b', where the twist is y² = x³ + b'
//   twist_is_m_type            b' is b·ξ if so, and b/ξ if not
//   g1, g2                     the generators' x and y
//   frobenius[n − 1][k]        ξ^(k(pⁿ − 1)/6), for n = 1, 2, 3
//   twist_frobenius[n − 1]     what the pⁿ-power map multiplies x and y of the twist by
//   miller_digits              |6u + 2| in signed binary, highest digit first
//   u_root_digits              likewise the v with |u| = v^u_root_degree
//   u_is_negative
//   Ring                       where u = v³: the bounds of fp_poly/digits.hpp
#pragma once

#include <array>
#include <cstdint>

#include "integer/limbs.hpp"

namespace dodeca {

/// Carrying the high digits whose bits are set in `carries` lets the fold take `units`.
struct FoldPlan {
    std::uint32_t carries;
    int units;
};

}  // namespace dodeca
