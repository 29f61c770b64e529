#include <cmath>
#include <iostream>
#include <random>

#include "binary/reals.hpp"
#include "binary/tests/tests.hpp"
#include "rules/carry.hpp"

namespace dodeca::binary {
namespace {

/// A double of one run: what the rules know of it, what the CPU holds, and what it should be.
struct Value {
    Word word;
    double held;
    __int128 exact;
};

Value constant_of(double x) { return {known(std::bit_cast<u64>(x)), x, static_cast<i64>(x)}; }
Value operator-(const Value& a) { return {negated(a.word), -a.held, -a.exact}; }

Value operator+(const Value& a, const Value& b) {
    Value sum{{}, a.held + b.held, a.exact + b.exact};
    real_sums({&sum.word, 1}, &a.word, &b.word);
    return sum;
}

Value operator-(const Value& a, const Value& b) {
    Value difference{{}, a.held - b.held, a.exact - b.exact};
    real_differences({&difference.word, 1}, &a.word, &b.word);
    return difference;
}

Value operator*(const Value& a, const Value& b) {
    Value product{{}, a.held * b.held, a.exact * b.exact};
    real_products({&product.word, 1}, &a.word, &b.word);
    return product;
}

Value fused(const Value& a, const Value& b, const Value& c) {
    Value result{{}, std::fma(a.held, b.held, c.held), a.exact * b.exact + c.exact};
    real_multiply_adds({&result.word, 1}, &a.word, &b.word, &c.word, as_they_are);
    return result;
}

class Program {
   public:
    explicit Program(unsigned seed) : random_(seed) {
        start_reals({.care = seed % 2 == 0 ? Care::quick : Care::thorough});
        for (int k = 0; k < 4; ++k) {
            const i64 bound = (i64{1} << (20 + below(7))) + below(1000);
            const i64 x = below(3) == 0 ? below(bound) : bound;
            keep({any_real(bound), static_cast<double>(x), x});
        }
    }

    void step() {
        const Value a = any();
        const Value b = any();
        const Value c = any();
        const Value d = any();
        switch (below(8)) {
            case 0:
                keep(a + b);
                break;
            case 1:
                keep(a - b);
                break;
            case 2:
                keep(a * b);
                break;
            case 3:
                keep(fused(a, b, c));
                break;
            case 4:
                keep(a * constant_of(static_cast<double>(below(40))));
                break;
            case 5:
                karatsuba(a, b, c, d);
                break;
            case 6: {
                const bool is_first = below(2) == 0;
                Value chosen = is_first ? a : b;
                chosen.word = blend(either(0, all_bits), a.word, b.word);
                keep(chosen);
                break;
            }
            default:
                carry(a, b);
                break;
        }
    }

    int accepted = 0, refused = 0;

   private:
    i64 below(i64 limit) { return static_cast<i64>(random_() % limit); }
    Value any() {
        const Value& x = values_[below(2) == 0 ? below(4) : below(std::ssize(values_))];
        return below(2) == 0 ? x : -x;
    }

    void karatsuba(const Value& a, const Value& b, const Value& c, const Value& d) {
        const Value whole = (a + b) * (c + d);
        keep(bound_of(whole.word) ? whole - a * c - b * d : whole);
    }

    /// In each way that a compiler may write it, and some in which it is wrong.
    void carry(const Value& x, const Value& more) {
        const auto radix = static_cast<double>(below(i64{1} << below(24)) + 2);
        const Value rounder =
            constant_of(below(2) == 0 ? check::carry_rounder : -check::carry_rounder);
        const Value reciprocal = constant_of(1 / radix);
        const Value dividend = x + more;
        if (!bound_of(dividend.word)) {
            keep(dividend);
            return;
        }
        Value q = (below(2) == 0 ? fused(dividend, reciprocal, rounder)
                                 : dividend * reciprocal + rounder) -
                  rounder;
        q.exact = static_cast<i64>(q.held);
        keep(q);
        const std::array again{dividend, more + x, -dividend, x - more};
        const Value& rest = again.at(below(4));
        const Value factor = constant_of(below(8) == 0 ? radix + 1 : radix);
        keep(below(2) == 0 ? fused(q, -factor, rest) : rest - q * factor);
    }

    void keep(const Value& x) {
        const auto bound = bound_of(x.word);
        if (!bound) {
            ++refused;
            return;
        }
        if (static_cast<__int128>(x.held) != x.exact || std::trunc(x.held) != x.held)
            throw std::runtime_error("an inexact result is accepted");
        if (std::fabs(x.held) > static_cast<double>(*bound))
            throw std::runtime_error("a result passes its bound");
        ++accepted;
        values_.push_back(x);
    }

    std::mt19937_64 random_;
    std::vector<Value> values_;
};

}  // namespace

void test_random_programs() {
    int accepted = 0;
    int refused = 0;
    for (unsigned seed = 0; seed < 200; ++seed) try {
            Program program(seed);
            for (int k = 0; k < 1000; ++k) program.step();
            accepted += program.accepted;
            refused += program.refused;
        } catch (const std::exception& error) {
            throw std::runtime_error("seed " + std::to_string(seed) + ": " + error.what());
        }
    std::cout << accepted << " steps accepted, " << refused << " refused\n";
}

}  // namespace dodeca::binary
