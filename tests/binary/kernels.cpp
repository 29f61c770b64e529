// The integer kernels of one entry and an empty table, which compile in a second or two.
#include "base/modulo_r.hpp"
#include "group/secret_powers.hpp"
#include "this_entry.hpp"

namespace dodeca {
namespace {

using Fp = ThisBackend::Shipped<ThisCurve>::Base::Base;

template <class Curve>
struct G1 {
    static constexpr auto split = Curve::g1_split;
};
template <class Curve>
struct G2 {
    static constexpr auto split = Curve::frobenius_split;
};

struct Operands {
    ThisCurve::Integer integer;
    std::array<ThisCurve::Integer, 2> halves;
    std::array<ThisCurve::Integer, 4> quarters;
    api::Number scalar;
    decltype(&ModuloR<ThisCurve::Parameters>::multiply<DODECA_LIMBS>) product;
    Fp::Digits a, b;
    Fp::WideDigits t, u;
};

[[gnu::used]] void use_each_kernel(Operands& x) {
    x.halves = split_exponent<G1<ThisCurve>>(x.integer);
    x.quarters = split_exponent<G2<ThisCurve>>(x.integer);
    x.scalar = ModuloR<ThisCurve::Parameters>::invert(x.scalar);
    x.product = ModuloR<ThisCurve::Parameters>::multiply;
    x.a = Fp::from_integer(Divsteps<ThisCurve>::invert(Fp::to_integer(x.a)));
    x.b = Fp::sub(Fp::add(x.a, x.b), x.b);
    x.u = Fp::mul<Bound{}, Bound{}>(x.a, x.b);
    x.t = Fp::sub(Fp::add(Fp::scale<3>(x.t), Fp::scale<9>(x.u)), x.u);
}

}  // namespace

namespace api::tables {
constexpr PointTables no_points{};
constexpr ChainTable<dodeca_g1> no_chains{};
extern constinit const Table DODECA_ENTRY = [] {
    Table table{};
    table.single.lanes = 1;
    table.points = &no_points;
    table.g1.chains = &no_chains;
    return table;
}();
}  // namespace api::tables

}  // namespace dodeca
