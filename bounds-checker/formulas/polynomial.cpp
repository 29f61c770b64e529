#include "formulas/polynomial.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <utility>

#include "rules/ledger.hpp"

namespace dodeca::check {
namespace {

// An unknown is its number, and below that these bits.
constexpr char32_t is_conjugate = 1, is_real = 2, is_unit = 4, first_number = 8;

char32_t conjugate_of(char32_t x) { return (x & is_real) != 0 ? x : x ^ is_conjugate; }

constexpr std::greater<> highest_first;

std::u32string without(const std::u32string& all, const std::u32string& some) {
    std::u32string rest;
    std::set_difference(all.begin(), all.end(), some.begin(), some.end(), std::back_inserter(rest),
                        highest_first);
    return rest;
}

Tower& this_tower() {
    thread_local Tower the_tower;
    return the_tower;
}

}  // namespace

Big integer_from(Parameters::Number limbs) {
    Big x;
    mpz_import(x.get_mpz_t(), limbs.size(), -1, sizeof limbs[0], 0, 0, limbs.data());
    return x;
}

Big remainder_of(const Big& x, const Big& modulus) {
    Big result;
    mpz_mod(result.get_mpz_t(), x.get_mpz_t(), modulus.get_mpz_t());
    return result;
}

void refuse(const char* why) { throw Failure(why, 0); }

bool Polynomial::Monomial::operator<(const Monomial& other) const {
    if (unknowns.size() != other.unknowns.size()) return unknowns.size() > other.unknowns.size();
    const int order = unknowns.compare(other.unknowns);
    return order != 0 ? order > 0 : power_of_w < other.power_of_w;
}

Polynomial::Polynomial(const Big& re, const Big& im, int power_of_w) {
    add({{}, power_of_w}, {re, im});
}

Polynomial Polynomial::unknown(char32_t kind) {
    thread_local char32_t last = 0;
    last += first_number;
    insist(last != 0, "there are too many unknowns");
    Polynomial x;
    x.add({{static_cast<char32_t>(last | kind)}, 0}, {1, 0});
    return x;
}

Polynomial Polynomial::any(int degree) {
    if (degree == 1) return unknown(is_real);
    Polynomial sum;
    for (int k = 0; k < 6; k += 12 / degree) sum.add_product({{}, k}, {1, 0}, unknown(0));
    return sum;
}

Polynomial Polynomial::any_unit(int degree) {
    return unknown(degree == 1 ? is_real | is_unit : is_unit);
}

void Polynomial::add(Monomial monomial, const Scalar& scalar) {
    const auto term = terms_.try_emplace(std::move(monomial)).first;
    const auto add_part = [&p = tower().p](Big& sum, const Big& x) {
        if (x == 0) return;
        sum += x;
        if (sum < 0 || sum >= p) mpz_mod(sum.get_mpz_t(), sum.get_mpz_t(), p.get_mpz_t());
    };
    auto& [re, im] = term->second;
    add_part(re, scalar.re);
    add_part(im, scalar.im);
    if (re == 0 && im == 0) terms_.erase(term);
}

void Polynomial::add_product(const Monomial& monomial, const Scalar& scalar,
                             const Polynomial& other) {
    const Parameters& curve = *tower().curve;
    thread_local Scalar coefficient;  // It keeps its memory.
    auto& [re, im] = coefficient;
    for (const auto& [second, factor] : other.terms_) {
        Monomial product{{}, monomial.power_of_w + second.power_of_w};
        std::merge(monomial.unknowns.begin(), monomial.unknowns.end(), second.unknowns.begin(),
                   second.unknowns.end(), std::back_inserter(product.unknowns), highest_first);
        re = scalar.im * factor.im;
        re *= curve.i_squared;
        mpz_addmul(re.get_mpz_t(), scalar.re.get_mpz_t(), factor.re.get_mpz_t());
        im = scalar.re * factor.im;
        mpz_addmul(im.get_mpz_t(), scalar.im.get_mpz_t(), factor.re.get_mpz_t());
        if (product.power_of_w >= 6) {
            product.power_of_w -= 6;
            coefficient = {re * curve.xi_re + im * (curve.xi_im * curve.i_squared),
                           re * curve.xi_im + im * curve.xi_re};
        }
        add(std::move(product), coefficient);
    }
}

Polynomial& Polynomial::operator+=(const Polynomial& other) {
    for (const auto& [monomial, scalar] : other.terms_) add(monomial, scalar);
    return *this;
}

Polynomial operator-(Polynomial a) {
    for (auto& [monomial, scalar] : a.terms_) {
        for (Big* part : {&scalar.re, &scalar.im}) {
            if (*part != 0) *part = tower().p - *part;
        }
    }
    return a;
}

Polynomial operator*(const Polynomial& a, const Polynomial& b) {
    Polynomial product;
    for (const auto& [monomial, scalar] : a.terms_) product.add_product(monomial, scalar, b);
    return product;
}

bool operator==(const Polynomial& a, const Polynomial& b) {
    return std::equal(a.terms_.begin(), a.terms_.end(), b.terms_.begin(), b.terms_.end(),
                      [](const auto& s, const auto& t) {
                          return s.first == t.first && s.second.re == t.second.re &&
                                 s.second.im == t.second.im;
                      });
}

Polynomial Polynomial::coefficient(int k) const {
    Polynomial result;
    for (const auto& [monomial, scalar] : terms_) {
        if (monomial.power_of_w == k) result.terms_.emplace(Monomial{monomial.unknowns, 0}, scalar);
    }
    return result;
}

Polynomial Polynomial::conjugate() const {
    Polynomial result;
    for (const auto& [monomial, scalar] : terms_) {
        Monomial image = monomial;
        for (char32_t& x : image.unknowns) x = conjugate_of(x);
        std::sort(image.unknowns.begin(), image.unknowns.end(), highest_first);
        result.add(std::move(image), {scalar.re, -scalar.im});
    }
    return result;
}

Values Polynomial::parts(int degree) const {
    if (degree == 1) return {*this};
    Values all;
    all.reserve(degree);
    for (int k = 0; k < 6; k += 12 / degree) {
        const Polynomial x = coefficient(k);
        const Polynomial opposite = x.conjugate();
        all.push_back((x + opposite) * tower().over_two);
        all.push_back((x - opposite) * tower().over_two_i);
    }
    return all;
}

Polynomial Polynomial::from_parts(const Values& parts) {
    const int degree = static_cast<int>(parts.size());
    Polynomial sum = parts[0];
    for (int k = 1; k < degree; ++k) {
        sum.add_product({{}, k / 2 * 12 / degree}, {1 - k % 2, k % 2}, parts[k]);
    }
    return sum;
}

Polynomial Polynomial::at(const Values& unknowns, const Values& values) const {
    insist(unknowns.size() == values.size(), "the formula takes other arguments");
    std::map<char32_t, Polynomial> images;
    for (std::size_t k = 0; k < unknowns.size(); ++k) {
        for (const auto& [monomial, one] : unknowns[k].terms_) {
            const Polynomial value = values[k].coefficient(monomial.power_of_w);
            images[conjugate_of(monomial.unknowns[0])] = value.conjugate();
            images[monomial.unknowns[0]] = value;
        }
    }
    Polynomial sum;
    for (const auto& [monomial, scalar] : terms_) {
        Polynomial product(scalar.re, scalar.im, monomial.power_of_w);
        for (const char32_t x : monomial.unknowns) product = product * images.at(x);
        sum += product;
    }
    return sum;
}

std::vector<unsigned> Polynomial::unknowns() const {
    std::vector<unsigned> all;
    for (const auto& [monomial, scalar] : terms_) {
        for (const char32_t x : monomial.unknowns) all.push_back(x / first_number);
    }
    return all;
}

Polynomial Polynomial::up_to_units() const {
    if (is_zero()) return {};
    const auto& [leading, scalar_of_leading] = *terms_.begin();
    std::u32string common = leading.unknowns;
    std::erase_if(common, [](char32_t x) { return (x & is_unit) == 0; });
    for (const auto& [monomial, scalar] : terms_) {
        common = without(common, without(common, monomial.unknowns));
    }
    Polynomial rest;
    for (const auto& [monomial, scalar] : terms_) {
        rest.add({without(monomial.unknowns, common), monomial.power_of_w}, scalar);
    }
    return rest * Polynomial(scalar_of_leading.re, scalar_of_leading.im).inverse();
}

Polynomial Polynomial::inverse() const {
    insist(terms_.size() == 1 && unknowns().empty(), "a division by zero");
    const auto& [monomial, scalar] = *terms_.begin();
    if (monomial.power_of_w != 0) {
        const Polynomial rest(1, 0, 6 - monomial.power_of_w);
        return rest * (*this * rest).inverse_in_fp2();
    }
    return inverse_in_fp2();
}

Polynomial Polynomial::inverse_in_fp2() const {
    const auto& [re, im] = terms_.begin()->second;
    Big scale = re * re - tower().curve->i_squared * im * im;
    mpz_invert(scale.get_mpz_t(), scale.get_mpz_t(), tower().p.get_mpz_t());
    return Polynomial(re * scale, -im * scale);
}

Polynomial power(const Polynomial& x, const Big& exponent) {
    Polynomial result = 1;
    for (const char bit : exponent.get_str(2)) {
        result = result * result;
        if (bit == '1') result = result * x;
    }
    return result;
}

/// The unknowns lie in Fp2, so the coefficient of each power of w is 0 by itself.
void Equations::add(const Polynomial& zero) {
    for (int k = 0; k < 6; ++k) {
        const Polynomial rest = reduce(zero.coefficient(k));
        if (rest.is_zero()) continue;
        const auto& [re, im] = rest.terms_.begin()->second;
        monic_.push_back(rest * Polynomial(re, im).inverse());
    }
}

Polynomial Equations::reduce(Polynomial f) const {
    Polynomial rest;
    while (!f.is_zero()) {
        const auto& [leading, scalar] = *f.terms_.begin();
        const auto divides = [&, &all = leading.unknowns](const Polynomial& zero) {
            const std::u32string& some = zero.terms_.begin()->first.unknowns;
            return std::includes(all.begin(), all.end(), some.begin(), some.end(), highest_first);
        };
        const auto found = std::find_if(monic_.begin(), monic_.end(), divides);
        if (found == monic_.end()) {
            rest.terms_.insert(f.terms_.extract(f.terms_.begin()));
        } else {
            const std::u32string& divisor = found->terms_.begin()->first.unknowns;
            f.add_product({without(leading.unknowns, divisor), leading.power_of_w},
                          {-scalar.re, -scalar.im}, *found);
        }
    }
    return rest;
}

const Tower& tower() { return this_tower(); }

void use_curve(const Parameters& curve) {
    thread_local const Parameters* ready = nullptr;
    if (ready == &curve) return;
    ready = nullptr;
    Tower& t = this_tower();
    t.curve = &curve;
    t.p = integer_from(curve.p);
    t.i = Polynomial(0, 1);
    t.images_of_w = {1, power(Polynomial(1, 0, 1), t.p)};
    for (int k = 2; k < 6; ++k) t.images_of_w[k] = t.images_of_w[k - 1] * t.images_of_w[1];
    insist(mpz_probab_prime_p(t.p.get_mpz_t(), 25) != 0, "p is not prime");
    insist(power(t.i, t.p) == -t.i, "i^2 is a square in Fp");
    t.over_two = Polynomial(2).inverse();
    t.over_two_i = (2 * t.i).inverse();
    const Polynomial xi(curve.xi_re, curve.xi_im);
    const Polynomial root = power(xi, (t.p * t.p - 1) / 6);
    insist(root * root + 1 == root, "xi is a square or a cube in Fp2");
    ready = &curve;
}

}  // namespace dodeca::check
