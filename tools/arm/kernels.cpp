// The Fp2 kernels of one (curve, backend), under names that estimate.py can find.
#include "this_entry.hpp"
#include "tower/fields.hpp"

namespace dodeca::kernels::DODECA_ENTRY {
namespace {

using R = Fp2Of<ThisBackend::Shipped<ThisCurve>>;
using Narrow = const R::Digits&;
using Wide = const R::WideDigits&;
constexpr Bound one = reduced<R>;

[[gnu::used]] auto product(Narrow a, Narrow b) { return R::mul<one, one>(a, b); }
[[gnu::used]] auto large_product(Narrow a, Narrow b) {
    return R::mul<R::budget / R::mul_peak(one, one) * one, one>(a, b);
}
[[gnu::used]] auto square(Narrow a) { return R::sqr<one>(a); }
[[gnu::used]] auto product_by_fp(Narrow a, const R::Base::Digits& b) {
    return R::mul_base<one, reduced<R::Base>>(a, b);
}
[[gnu::used]] auto reduction(Wide h) { return R::reduce<R::mul_peak(one, one)>(h); }

}  // namespace
}  // namespace dodeca::kernels::DODECA_ENTRY
