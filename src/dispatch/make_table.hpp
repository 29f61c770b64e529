// Fills a Table from the templates.
#pragma once

#include <type_traits>

#include "dispatch/lane_table.hpp"
#include "dispatch/point_tables.hpp"
#include "group/gt.hpp"

namespace dodeca::api {

/// F is the backend's field. If it has a `Batch`, that is the same field with an element in each
/// lane.
template <class F>
class TableOf {
    static void combine(dodeca_gt& out, const dodeca_gt& a, const dodeca_gt& b) {
        store(out, load<F>(a) * load<F>(b));
    }
    static void invert(dodeca_gt& out, const dodeca_gt& a) { store(out, conjugate(load<F>(a))); }
    static void repeat(dodeca_gt& out, const dodeca_gt& a, const Number& k) {
        store(out,
              secret_power<Cyclotomic<F>>(load<F>(a), resized<limbs_of<typename F::Curve>>(k)));
    }
    static Membership check(const dodeca_gt& a) {
        return {Mask::from_bit(1), is_in_gt(load<F>(a))};
    }
    static void finish(dodeca_gt& out, const dodeca_gt& f) {
        store(out, final_exponentiation(load<F>(f)));
    }

   public:
    static constexpr Table make() {
        Table table{{combine, invert, repeat, check}, finish, LaneTableOf<F>::table, {}, {}};
        if constexpr (HasBatch<F>) table.batch = &LaneTableOf<typename F::Batch>::table;
        if constexpr (std::is_same_v<typename FpOf<F>::Digits, typename F::Curve::Integer>) {
            table.points = &PointTablesOf<F>::tables;
        }
        return table;
    }
};

}  // namespace dodeca::api
