// Tests the rules against exact arithmetic: on fixed cases, then on random programs.
#include <gmpxx.h>

#include <cmath>
#include <cstdlib>
#include <functional>
#include <iostream>
#include <limits>
#include <random>
#include <vector>

#include "rules/check_double.hpp"
#include "rules/ledger.hpp"

namespace dodeca::check {
namespace {

using X = CheckDouble;

// An operation that has no rule does not compile.
template <class T>
constexpr int operations_without_a_rule = int {
    requires(T a) { a / a; }  // namespace
}  // namespace dodeca::check
+ int {
    requires(T a) { a < a; }
}
+ int {
    requires(T a) { a == a; }
}
+ int {
    requires(T a) { a * 0.5; }
}
+ int {
    requires(T a) { static_cast<double>(a); }
}
+ int {
    requires(T a) { static_cast<bool>(a); }
}
+ int{requires(T a){std::sqrt(a);
}  // namespace
};  // namespace dodeca::check
static_assert(operations_without_a_rule<double> == 7 && operations_without_a_rule<X> == 0);

void expect(bool condition, const char* what) {
    if (!condition) throw std::logic_error(what);
}

bool refuses(const std::function<void()>& program) {
    ledger = {};
    ledger.tracking = true;
    try {
        program();
    } catch (const Failure&) {
        return true;
    }
    return false;
}

X up_to(Size bound) { return any_integer(bound, 0); }

struct Carry {
    X quotient, remainder;
};

Carry carry(X x, double radix, bool fused) {
    const X rounder(0x1.8p52);
    const X q =
        (fused ? fused_mul_add(x, X(1 / radix), rounder) : x * X(1 / radix) + rounder) - rounder;
    return {q, fused ? fused_mul_add(q, X(-radix), x) : x - q * X(radix)};
}

void fixed_cases() {
    constexpr Size top = exact_limit;
    constexpr double v = 1868033;
    expect(!refuses([] { up_to(top - 1) + up_to(1); }), "2^53 is exact");
    expect(refuses([] { up_to(top) + up_to(1); }), "2^53 + 1 is not");
    expect(refuses([] { up_to(top) * up_to(top); }), "a bound that passes 64 bits");
    expect(refuses([] { carry(up_to(top), v, false); }), "a separate radix*q must be exact");
    expect(!refuses([] { carry(up_to(top), v, true); }), "a fused one need not");
    expect(!refuses([] { carry(up_to(top), 4, true); }), "a quotient of 2^51 rounds");
    expect(refuses([] { carry(up_to(top), 3, true); }), "a larger one does not");
    expect(refuses([] { up_to(9) * X(0.5) + up_to(9); }), "a fraction in a sum");
    expect(refuses([] { up_to(9) * X(0.5) + X(0x1p52); }), "the wrong rounding constant");
    expect(refuses([] { up_to(9) + X(); }), "a value that was never written");
    expect(refuses([] { to_int32(up_to(Size{1} << 31U)); }), "an int32 that overflows");
    using Limits = std::numeric_limits<double>;
    for (const double c : {Limits::infinity(), Limits::quiet_NaN(), Limits::denorm_min(), 1.5}) {
        expect(refuses([c] { up_to(0) * X(c); }), "a constant that has no rule");
    }

    expect(!refuses([] {
        const X a = up_to(1000), b = up_to(1000), c = up_to(1000), d = up_to(1000);  // NOLINT
        expect(bound_of((a + b) * (c + d) - a * c - b * d) == 2'000'000, "Karatsuba");
    }),
           "small products");
    // 1/v is not a double, so a remainder can pass v/2. The rule must allow for that.
    expect(!refuses([] {
        bool passed_half = false;
        for (double q = 4.8e9; q < 4.8e9 + 100; ++q) {  // NOLINT(*-float-loop-*, *FloatLoop*)
            for (const double r : {v, v + 2, v + 4, v + 6}) {
                const X x = any_integer(top - (1U << 22U), q * r + (r - 1) / 2);
                const X rest = carry(x, r, false).remainder;
                passed_half |= std::fabs(rest.sample()) > r / 2;
                expect(std::fabs(rest.sample()) <= static_cast<double>(bound_of(rest)),
                       "a remainder passed its bound");
            }
        }
        expect(passed_half, "no remainder passed half its radix");
    }),
           "carries near 2^53");
}

/// Runs random operations on CheckDouble and on exact integers. Whatever the checker accepts must
/// be exact, and within its bound.
class RandomProgram {
   public:
    explicit RandomProgram(unsigned seed) : random_(seed) {}

    int accepted = 0;
    int refused = 0;

    void run() {
        for (int k = 0; k < 4; ++k) input();
        for (int k = 0; k < 40; ++k) {
            try {
                step();
                ++accepted;
            } catch (const Failure&) {
                ++refused;
            }
        }
    }

   private:
    struct Both {
        X checked;
        mpz_class exact;
    };

    std::uint64_t below(std::uint64_t n) { return random_() % n; }

    void keep(X checked, const mpz_class& exact) {
        expect(exact == checked.sample(), "an accepted operation was not exact");
        expect(abs(exact) <= static_cast<double>(bound_of(checked)), "a value passed its bound");
        values_.push_back({checked, exact});
    }

    /// Mostly at its bound, where the bounds are tight.
    void input() {
        const Size bound = 1 + below(Size{1} << (below(2) == 0 ? 20 + below(9) : 50 + below(4)));
        const auto size = static_cast<double>(below(4) == 0 ? below(bound) : bound);
        const double sample = below(2) == 0 ? size : -size;
        keep(any_integer(bound, sample), sample);
    }

    void step() {
        const Both a = values_[below(values_.size())];
        const Both b = values_[below(values_.size())];
        const Both c = values_[below(values_.size())];
        const auto small = static_cast<double>(below(61)) - 30;
        const auto radix = static_cast<double>(2 + below(Size{1} << (1 + below(26))));
        switch (below(9)) {
            case 0:
                keep(a.checked + b.checked, a.exact + b.exact);
                break;
            case 1:
                keep(a.checked - b.checked, a.exact - b.exact);
                break;
            case 2:
                keep(a.checked * b.checked, a.exact * b.exact);
                break;
            case 3:
                keep(-a.checked * X(small), -a.exact * mpz_class(small));
                break;
            case 4:
                keep(fused_mul_add(a.checked, b.checked, c.checked), a.exact * b.exact + c.exact);
                break;
            case 5:
                keep(select(Mask::from_bit(small < 0 ? 1 : 0), a.checked, b.checked),
                     small < 0 ? a.exact : b.exact);
                break;
            default:
                const auto [quotient, remainder] = carry(a.checked, radix, below(2) == 0);
                const mpz_class q(quotient.sample());
                keep(quotient, q);
                keep(remainder, a.exact - q * mpz_class(radix));
        }
    }

    std::mt19937_64 random_;
    std::vector<Both> values_;
};

void random_programs() {
    constexpr unsigned programs = 20'000;
    long accepted = 0;
    long refused = 0;
    for (unsigned seed = 0; seed < programs; ++seed) {
        RandomProgram program(seed);
        try {
            expect(!refuses([&] { program.run(); }), "an input was refused");
        } catch (const std::logic_error&) {
            std::cerr << "seed " << seed << '\n';
            throw;
        }
        accepted += program.accepted;
        refused += program.refused;
    }
    std::cout << programs << " programs: " << accepted << " steps accepted, " << refused
              << " refused\n";
    expect(accepted > refused && refused > accepted / 20, "the programs do not test both sides");
}

}  // namespace
}  // namespace dodeca::check

int main() try {
    dodeca::check::fixed_cases();
    dodeca::check::random_programs();
    return EXIT_SUCCESS;
} catch (const std::exception& error) {
    std::cerr << "FAILED: " << error.what() << '\n';
    return EXIT_FAILURE;
}
