// Fills a Table from the templates.
#pragma once

#include "dispatch/chain_table.hpp"
#include "dispatch/lane_table.hpp"
#include "dispatch/list_table.hpp"
#include "dispatch/point_tables.hpp"
#include "family/family.hpp"
#include "group/secret_powers.hpp"

namespace dodeca::api {

/// F is the backend's field, and `Declared` what cmake/entries.cmake says of it.
template <Backend F, class Declared>
class TableOf {
    static_assert(FpOf<F>::representation == Declared::representation,
                  "the declared representation decides what is proved, and must be the true one");
    static constexpr Costs costs = Declared::costs;
    static_assert(costs.points == 0 || costs.g1 * costs.g2 * costs.g1_lists * costs.g2_lists != 0,
                  "other backends leave what they lack to the one that serves their points");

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
    static Mask would_be_one(const dodeca_gt& f) {
        return equal(cheaper_final_exponentiation(load<F>(f)), cubic_one<F>());
    }

   public:
    static constexpr Table make() {
        Table table{{combine, invert},
                    {repeat, check},
                    finish,
                    would_be_one,
                    LaneTableOf<F>::table,
                    {},
                    {},
                    {},
                    {}};
        if constexpr (costs.batch != 0) {
            static_assert(Backend<typename F::Batch>);
            table.batch = &LaneTableOf<typename F::Batch>::table;
        }
        if constexpr (costs.g1 != 0) table.g1.chains = &ChainTableOf<F, dodeca_g1>::table;
        if constexpr (costs.g2 != 0) table.g2.chains = &ChainTableOf<F, dodeca_g2>::table;
        if constexpr (costs.g1_lists != 0) table.g1.lists = &ListTableOf<F, dodeca_g1>::table;
        if constexpr (costs.g2_lists != 0) table.g2.lists = &ListTableOf<F, dodeca_g2>::table;
        if constexpr (costs.points != 0) table.points = &PointTablesOf<F>::tables;
        return table;
    }
};

}  // namespace dodeca::api
