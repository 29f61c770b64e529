#include "rules/form.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

namespace dodeca::check {

Form Form::constant(std::int64_t value) {
    Form form;
    form.append({0, 0, value});
    return form;
}

Form Form::of(Unknown unknown) {
    Form form;
    form.append({0, unknown, 1});
    return form;
}

void Form::append(const Term& term) {
    if (!terms_.empty() && terms_.back().key() == term.key()) {
        std::int64_t& sum = terms_.back().coefficient;
        overflowed_ |= __builtin_add_overflow(sum, term.coefficient, &sum);
    } else {
        terms_.push_back(term);
    }
    if (terms_.back().coefficient == 0) terms_.pop_back();
}

int Form::degree() const {
    if (terms_.empty() || terms_.back().y == 0) return 0;
    return terms_.back().x == 0 ? 1 : 2;
}

Unknown Form::alone() const {
    return terms_.size() == 1 && terms_[0].x == 0 && terms_[0].coefficient == 1 ? terms_[0].y : 0;
}

Size Form::bound(const Unknowns& unknowns) const {
    Size sum = overflowed_ ? huge : 0;
    for (const auto& [x, y, coefficient] : terms_) {
        const auto bits = static_cast<Size>(coefficient);
        const Size weight = multiply_sizes(unknowns[x], unknowns[y]);
        sum = add_sizes(sum, multiply_sizes(coefficient < 0 ? 0 - bits : bits, weight));
    }
    return sum;
}

Form operator+(const Form& a, const Form& b) {
    Form sum;
    sum.overflowed_ = a.overflowed_ || b.overflowed_;
    sum.terms_.reserve(a.terms_.size() + b.terms_.size());
    auto next = b.terms_.begin();
    for (const Form::Term& term : a.terms_) {
        while (next != b.terms_.end() && next->key() < term.key()) sum.append(*next++);
        sum.append(term);
    }
    while (next != b.terms_.end()) sum.append(*next++);
    return sum;
}

Form operator*(const Form& a, const Form& b) {
    if (a.degree() + b.degree() > 2) throw std::logic_error("a form of degree above 2");
    Form product;
    product.overflowed_ = a.overflowed_ || b.overflowed_;
    std::vector<Form::Term> terms;
    terms.reserve(a.terms_.size() * b.terms_.size());
    for (const Form::Term& s : a.terms_) {
        for (const Form::Term& t : b.terms_) {
            // At least two of the four are the constant 1, and those sort first.
            std::array factors{s.x, s.y, t.x, t.y};
            std::ranges::sort(factors);
            std::int64_t coefficient = 0;
            product.overflowed_ |=
                __builtin_mul_overflow(s.coefficient, t.coefficient, &coefficient);
            terms.push_back({factors[2], factors[3], coefficient});
        }
    }
    if (!std::ranges::is_sorted(terms, {}, &Form::Term::key)) {
        std::ranges::sort(terms, {}, &Form::Term::key);
    }
    product.terms_.reserve(terms.size());
    for (const Form::Term& term : terms) product.append(term);
    return product;
}

}  // namespace dodeca::check
