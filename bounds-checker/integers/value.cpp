#include "integers/value.hpp"

#include <algorithm>
#include <array>

#include "integers/facts.hpp"

namespace dodeca::integers {

Int power_of_two(unsigned exponent) { return Int(1) << exponent; }

Range below(const Int& limit) { return {0, limit - 1}; }
Range up_to_size(const Int& limit) { return {-limit, limit}; }

void Range::add(const Int& factor, const Range& other) {
    const bool turns = factor < 0;
    mpz_addmul(low.get_mpz_t(), factor.get_mpz_t(), (turns ? other.high : other.low).get_mpz_t());
    mpz_addmul(high.get_mpz_t(), factor.get_mpz_t(), (turns ? other.low : other.high).get_mpz_t());
}

/// An empty range would prove anything. So it is refused, even where a case cannot arise.
void Range::narrow_to(const Range& other) {
    if (low < other.low) low = other.low;
    if (high > other.high) high = other.high;
    if (low > high) throw Unproved("a case contradicts itself");
}

Range Range::over(const Int& divisor) const {
    Range result;
    mpz_cdiv_q(result.low.get_mpz_t(), low.get_mpz_t(), divisor.get_mpz_t());
    mpz_fdiv_q(result.high.get_mpz_t(), high.get_mpz_t(), divisor.get_mpz_t());
    return result;
}

Range operator*(const Range& a, const Range& b) {
    const std::array<Int, 4> ends{a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high};
    const auto [least, greatest] = std::minmax_element(ends.begin(), ends.end());
    return {*least, *greatest};
}

void Polynomial::add(Monomial monomial, const Int& coefficient) {
    const auto term = terms.try_emplace(monomial).first;
    term->second += coefficient;
    if (term->second == 0) terms.erase(term);
}

void Polynomial::add(const Int& factor, const Polynomial& other) {
    Int product;
    for (const auto& [monomial, coefficient] : other.terms) {
        product = factor * coefficient;
        add(monomial, product);
    }
}

Polynomial Polynomial::modulo(const Int& modulus) const {
    const Int half = (modulus + 1) / 2;
    Polynomial result;
    Int rest;
    for (const auto& [monomial, coefficient] : terms) {
        mpz_mod(rest.get_mpz_t(), coefficient.get_mpz_t(), modulus.get_mpz_t());
        if (rest >= half) rest -= modulus;
        if (rest != 0) result.terms.emplace_hint(result.terms.end(), monomial, rest);
    }
    return result;
}

Polynomial Polynomial::over(const Int& divisor) const {
    Polynomial result = *this;
    for (auto& [monomial, coefficient] : result.terms) {
        if (mpz_divisible_p(coefficient.get_mpz_t(), divisor.get_mpz_t()) == 0)
            throw Unproved("a division is not exact");
        coefficient /= divisor;
    }
    return result;
}

Polynomial operator*(const Polynomial& a, const Polynomial& b) {
    Polynomial product;
    for (const auto& [first, x] : a.terms) {
        for (const auto& [second, y] : b.terms) {
            if (first.first == 0 || second.first == 0) {
                product.add(std::max(first, second), x * y);
            } else if (first.second == 0 && second.second == 0) {
                product.add({std::max(first, second).first, std::min(first, second).first}, x * y);
            } else {
                throw Unproved("a product has more than two unknown factors");
            }
        }
    }
    return product;
}

Value::Value(const Int& constant) : range{constant, constant} {
    if (constant != 0) polynomial.terms.emplace(Monomial{}, constant);
}

Value::Value(Polynomial exact, Range within)
    : polynomial(std::move(exact)), range(std::move(within)) {
    if (!polynomial.is_constant()) return;
    range.low = range.high = polynomial.terms.empty() ? Int(0) : polynomial.terms.begin()->second;
}

Value plus_times(Value a, const Int& factor, const Value& b) {
    a.polynomial.add(factor, b.polynomial);
    a.range.add(factor, b.range);
    return {std::move(a.polynomial), std::move(a.range)};
}

Value operator+(Value a, const Value& b) { return plus_times(std::move(a), 1, b); }
Value operator-(Value a, const Value& b) { return plus_times(std::move(a), -1, b); }

Value operator*(const Value& a, const Value& b) {
    return {a.polynomial * b.polynomial, a.range * b.range};
}

}  // namespace dodeca::integers
