// The operations that each (curve, backend) supplies. Only integers cross this boundary.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include "base/limbs.hpp"
#include "dodeca.h"
#include "group/windows.hpp"

namespace dodeca::api {

/// An integer of any curve's length.
using Number = Limbs<DODECA_LIMBS>;
using Bytes = std::span<const std::uint8_t>;
using Pairs = std::span<const dodeca_pair_input>;

/// What decoding finds out. If `on_curve` is false, `in_subgroup` means nothing.
struct Membership {
    Mask on_curve, in_subgroup;
};

// Objects hold integers below p. A point is affine, with (0, 0) for infinity; a value of GT has
// the coefficients of 1, w, …, w⁵; real parts come first. The functions read all their inputs
// before they write, leave tags alone, and need the default floating-point environment.

template <class Object>
struct GroupTable {
    void (*combine)(Object& out, const Object& a, const Object& b);
    void (*invert)(Object& out, const Object& a);
};

template <class Object>
struct PowerTable {
    void (*repeat)(Object& out, const Object& a, const Number& below_r);
    Membership (*check)(const Object& a);
};

template <class Object>
struct PointTable : GroupTable<Object> {
    /// Sets y from x and its sign, and says whether there is such a y.
    Mask (*find_y)(Object& a, Mask odd);
    /// Infinity is not.
    Mask (*is_on_curve)(const Object& a);
    /// For any points of the curve, in the subgroup or not.
    void (*add_vartime)(Object& out, const Object& a, const Object& b);
};

/// Any point (x : y : z) of the curve that has such objects.
template <class Object>
struct Projective {
    // NOLINTNEXTLINE(*-avoid-c-arrays): like the public objects.
    std::uint64_t limbs[std::extent_v<decltype(Object::limbs)> / 2 * 3][DODECA_LIMBS];
};
using TwistPoint = Projective<dodeca_g2>;

/// Room for the points at which the Miller loops of some pairs end.
using Ends = std::span<TwistPoint>;

inline constexpr std::size_t most_terms = 16;

/// What takes long chains of additions, in G1 or in G2. Scalars are below r.
template <class Object>
struct ChainTable {
    /// Its `check`, and `clear_cofactor`, are null on residues if there is no cofactor.
    PowerTable<Object> powers;
    void (*clear_cofactor)(Object& out, const Projective<Object>& a);
    void (*sum)(Object& out, std::span<const Object> points);
    /// Σ scalars[k]·points[k], for up to `most_terms` points and scalars below 2^bits.
    void (*multi_mul)(Object& out, std::span<const Object> points, const Number* scalars,
                      unsigned bits);
    /// The same for public data.
    void (*multi_mul_vartime)(Object& out, std::span<const Object> points, const Number* scalars,
                              unsigned bits);
};

/// Long lists, whose additions are independent. Scratch is aligned to 64 bytes.
template <class Object>
struct ListTable {
    std::size_t fewest_for_table, scratch_of_table;
    /// Writes one multiple for each scalar. They overlap no input.
    void (*multiples)(Object* out, const Object& base, std::span<const Number> scalars,
                      void* scratch);
    BucketLimits buckets;
    std::size_t (*scratch_of_buckets)(std::size_t count);
    void (*multi_mul_vartime)(Object& out, std::span<const Object> points, const Number* scalars,
                              Windows windows, void* scratch);
};

/// Either may be null.
template <class Object>
struct LongTables {
    const ChainTable<Object>* chains;
    const ListTable<Object>* lists;
};

/// Tables of multiples of public points of G1, in the backend's own form, at a multiple of 8 bytes.
/// A table has 2^(width − 1) multiples for each of up to 64 windows.
struct MultiplesTable {
    std::size_t bytes_of_each;
    void (*tabulate_vartime)(void* table, const dodeca_g1& base, Windows windows);
    /// The tables lie end to end, one for each scalar.
    void (*sum_vartime)(dodeca_g1& out, const void* tables, std::span<const Number> scalars,
                        Windows windows);
};

enum class Elements : std::uint8_t { one, two };

/// The rest of the work on points, which is short chains of single products. Integers do it best.
struct PointTables {
    PointTable<dodeca_g1> g1;
    PointTable<dodeca_g2> g2;
    // These two add up the images of elements, given as RFC 9380's hash_to_field reads them.
    void (*map_to_curve)(Projective<dodeca_g1>& out, Bytes uniform, Elements elements);
    void (*map_to_twist)(TwistPoint& out, Bytes uniform, Elements elements);
    void (*prepare)(dodeca_g2_prepared& out, const dodeca_g2& q);
    /// Tests Q by the end of its Miller loop. Null on a curve where that is no test.
    Membership (*check_by_loop)(const dodeca_g2& q, const TwistPoint& end);
    MultiplesTable public_multiples;
};

inline constexpr std::size_t fewest_lanes = 4;  ///< in a batch
inline constexpr std::size_t most_lanes = 8;

/// One pairing in each lane.
struct LaneTable {
    std::size_t lanes;
    /// Fewer pairs than this are faster one by one, and in a product, where they share squarings.
    std::size_t fewest, fewest_in_product;
    std::size_t sharing;  ///< This many pairs can share the squarings of each lane.

    /// Takes up to `lanes` pairs, and writes one value for each.
    void (*pairings)(dodeca_gt* out, Pairs pairs);
    /// Takes up to lanes·sharing pairs. Writes a value for each lane that it uses, and their
    /// product is that of the Miller loops. Fills `ends` for as many of the first pairs, none of
    /// which may be prepared.
    void (*miller_loops)(dodeca_gt* out, Pairs pairs, Ends ends);
};

/// bounds-checker/source/prove_table.cpp names every member, so a new one needs a proof to compile.
struct Table {
    GroupTable<dodeca_gt> gt;
    PowerTable<dodeca_gt> gt_powers;
    void (*final_exponentiation)(dodeca_gt& out, const dodeca_gt& f);
    /// Whether the final exponentiation would give 1.
    Mask (*would_be_one)(const dodeca_gt& f);
    LaneTable single;
    const LaneTable* batch;  ///< or null
    LongTables<dodeca_g1> g1;
    LongTables<dodeca_g2> g2;
    const PointTables* points;  ///< or null
};

/// What each part of a table costs, as cmake/entries.cmake declares it: 0 if it is not served.
struct Costs {
    int pairing = 0;  ///< and GT
    int batch = 0, points = 0, g1 = 0, g2 = 0, g1_lists = 0, g2_lists = 0;
};

}  // namespace dodeca::api
