// The contracts of the kernels in Montgomery form. An element has n limbs and lies in [0, p), a
// wide value has 2n + 1 limbs of two's complement, and R is 2^(64(n + 1)).
#include "integers/contracts.hpp"

namespace dodeca::integers {
namespace {

/// The one coefficient of a value in Fp, or the two in Fp2.
using Parts = std::vector<Value>;

/// Makes a kernel's operands, runs it, and judges its result.
class Call {
   public:
    Call(const Kernel& kernel, unsigned degree)
        : curve(*kernel.curve), kernel_(kernel), degree_(degree), processor_(*kernel.decoder) {}

    const Curve& curve;
    const Int& p = curve.p;
    const unsigned n = curve.limbs();
    const unsigned wide = 2 * n + 1;
    const Int radix = power_of_two(64 * (n + 1));

    Parts operand(unsigned limbs, const Range& range, unsigned zeros = 0) {
        Parts parts;
        std::vector<Value> words;
        for (unsigned k = 0; k < degree_; ++k) {
            const std::vector<Value> digits = any_digits(range, limbs, 64);
            words.insert(words.end(), digits.begin(), digits.end());
            parts.push_back(joined(digits, 64));
        }
        words.resize(words.size() + zeros);
        arguments_.push_back(Word::of(processor_.operand(words)));
        return parts;
    }
    Parts element() { return operand(n, below(p)); }
    Parts any_limbs(unsigned limbs) { return operand(limbs, below(power_of_two(64 * limbs))); }
    Value any_word() {
        Value word = any(below(power_of_two(64)));
        arguments_.emplace_back(word);
        return word;
    }
    /// Any n limbs, which the result is to replace.
    Value any_limbs_in_place() {
        const std::vector<Value> digits = any_digits(below(power_of_two(64 * n)), n, 64);
        result_ = processor_.variable(digits);
        return joined(digits, 64);
    }

    /// The result x is in [0, p), and factor·x ≡ expected (mod p).
    void gives_element(const Parts& expected, const Int& factor = 1, unsigned zeros = 0) {
        for (const auto& [limbs, part] : run(n + zeros, expected)) {
            const Value x = unsigned_number(limbs);
            require_congruent(factor * x, part, p, "the result is right");
            require_within(x, below(p), "the result is reduced", power_of_two(64 * n));
        }
    }
    /// The same, for any n limbs.
    void gives_loosely(const Value& expected) {
        const Value x = unsigned_number(run(n, {expected})[0].first);
        require_congruent(radix * x, expected, p, "the result is right");
    }
    /// Modulo 2^(64(2n + 1)), the result is expected + k·p, where |k| ≤ slack·p.
    void gives_wide(const Parts& expected, long slack = 0) {
        const Int modulus = power_of_two(64 * wide);
        for (const auto& [limbs, part] : run(wide, expected)) {
            const Value x = wrapped_number(limbs);
            const Value excess = value_of(expanded((x - part).polynomial).modulo(modulus));
            require_congruent(excess, 0, slack == 0 ? 0 : p, "the result is right");
            require_within(excess, up_to_size(slack * p * p), "the result is small enough");
        }
    }

   private:
    /// The limbs of each part of the result, beside what is expected of it.
    std::vector<std::pair<std::vector<Word>, Value>> run(unsigned limbs, const Parts& expected) {
        const u64 result = result_ != 0 ? result_ : processor_.room(degree_ * limbs);
        if (kernel_.is_assembled) arguments_.insert(arguments_.begin(), Word::of(result));
        processor_.enter(kernel_.address, arguments_,
                         kernel_.is_assembled ? std::nullopt : std::optional(result));
        processor_.finish();
        std::vector<std::pair<std::vector<Word>, Value>> parts;
        parts.reserve(degree_);
        for (unsigned k = 0; k < degree_; ++k) {
            parts.emplace_back(processor_.words_at(result + 8 * k * limbs, limbs), expected.at(k));
        }
        return parts;
    }

    const Kernel& kernel_;
    unsigned degree_;
    Processor processor_;
    std::vector<Word> arguments_;
    u64 result_ = 0;
};

Parts combined(Parts a, long sign, const Parts& b) {
    for (std::size_t k = 0; k < a.size(); ++k) a[k] = a[k] + sign * b[k];
    return a;
}

Parts product_in_fp2(const Curve& curve, const Parts& a, const Parts& b) {
    return {a[0] * b[0] + curve.i_squared * a[1] * b[1], a[0] * b[1] + a[1] * b[0]};
}

Parts times_xi(const Curve& curve, const Parts& a) {
    return product_in_fp2(curve, {curve.xi_re, curve.xi_im}, a);
}

template <long Sign>
void add_elements(Call& c) {
    const Parts a = c.element();
    c.gives_element(combined(a, Sign, c.element()));
}

template <long... Signs>
void add_wide(Call& c) {
    Parts sum = c.any_limbs(c.wide);
    for (const long sign : {Signs...}) sum = combined(sum, sign, c.any_limbs(c.wide));
    c.gives_wide(sum);
}

void scale_wide(Call& c) {
    const Value a = c.any_limbs(c.wide)[0];
    c.gives_wide({a * c.any_word()});
}

/// A loose product may be one of the factors.
void multiply(Call& c) {
    const Value a = c.any_limbs(c.n)[0];
    c.gives_wide({a * c.any_limbs(c.n)[0]});
}

/// The source states ±2²⁴·p². This takes in the product of a loose value and an element too.
void reduce(Call& c) {
    const Int limit = c.p << (64 * c.n + 24);
    c.gives_element(c.operand(c.wide, up_to_size(limit - 1)), c.radix);
}

/// Karatsuba's sums may each lose p before they are multiplied, which leaves a multiple of p.
constexpr long slack_of_karatsuba = 4;

void multiply_in_fp2(Call& c) {
    const Parts a = c.element();
    c.gives_wide(product_in_fp2(c.curve, a, c.element()), slack_of_karatsuba);
}

void square_in_fp2(Call& c) {
    const Parts a = c.element();
    c.gives_wide(product_in_fp2(c.curve, a, a), slack_of_karatsuba);
}

void turn(Call& c) { c.gives_wide(times_xi(c.curve, c.any_limbs(c.wide))); }

void add_turned(Call& c) {
    const Parts a = c.any_limbs(c.wide);
    c.gives_wide(combined(a, 1, times_xi(c.curve, c.any_limbs(c.wide))));
}

void multiply_loosely(Call& c) {
    const Value a = c.any_limbs_in_place();
    c.gives_loosely(a * c.any_limbs(c.n)[0]);
}

void square_loosely(Call& c) {
    const Value a = c.any_limbs_in_place();
    c.gives_loosely(a * a);
}

void from_integer(Call& c) { c.gives_element({c.radix * c.any_limbs(c.n)[0]}); }
void to_integer(Call& c) { c.gives_element(c.any_limbs(c.n), c.radix); }

Contract in_degree(unsigned degree, void (*contract)(Call&)) {
    return [=](const Kernel& kernel) {
        Call call(kernel, degree);
        contract(call);
    };
}

}  // namespace

Value unsigned_number(const std::vector<Word>& limbs) {
    std::vector<Value> digits;
    digits.reserve(limbs.size());
    for (const Word& limb : limbs) digits.push_back(limb.as_unsigned());
    return joined(digits, 64);
}

Value wrapped_number(const std::vector<Word>& limbs) {
    const Value lower = unsigned_number({limbs.begin(), limbs.end() - 1});
    return plus_times(lower, power_of_two(64 * (limbs.size() - 1)), limbs.back().residue());
}

Contract padded_product_contract(unsigned limbs) {
    return [limbs](const Kernel& kernel) {
        Call c(kernel, 1);
        const Value a = c.operand(c.n, below(c.p), limbs - c.n)[0];
        c.gives_element({a * c.operand(c.n, below(c.p), limbs - c.n)[0]}, 1, limbs - c.n);
    };
}

std::map<std::string, Contract> montgomery_contracts() {
    std::map<std::string, Contract> all{{"scale_wide", in_degree(1, scale_wide)},
                                        {"mul", in_degree(1, multiply)},
                                        {"multiply_loosely", in_degree(1, multiply_loosely)},
                                        {"square_loosely", in_degree(1, square_loosely)},
                                        {"from_integer", in_degree(1, from_integer)},
                                        {"to_integer", in_degree(1, to_integer)},
                                        {"fp2_sub_both", in_degree(2, add_wide<-1, -1>)},
                                        {"fp2_mul", in_degree(2, multiply_in_fp2)},
                                        {"fp2_sqr", in_degree(2, square_in_fp2)},
                                        {"fp2_turn", in_degree(2, turn)},
                                        {"fp2_add_turned", in_degree(2, add_turned)}};
    for (const unsigned degree : {1, 2}) {
        const std::string field = degree == 2 ? "fp2_" : "";
        all[field + "add"] = in_degree(degree, add_elements<1>);
        all[field + "sub"] = in_degree(degree, add_elements<-1>);
        all[field + "add_wide"] = in_degree(degree, add_wide<1>);
        all[field + "sub_wide"] = in_degree(degree, add_wide<-1>);
        all[field + "reduce"] = in_degree(degree, reduce);
    }
    return all;
}

}  // namespace dodeca::integers
