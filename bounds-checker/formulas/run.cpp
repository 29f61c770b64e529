#include "formulas/run.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <utility>

#include "formulas/symbols.hpp"

namespace dodeca::check {
namespace {

struct State {
    Run* run = nullptr;
    std::deque<Polynomial> symbols{Polynomial()};
    Values to_stand_in, from_stand_in;  ///< The second is in reverse.
};

State& state() {
    thread_local State the_state;
    return the_state;
}

/// The place of x in the list, which it joins if it is new.
std::size_t place_in(Values& all, const Polynomial& x) {
    const std::size_t place = std::find(all.begin(), all.end(), x) - all.begin();
    if (place == all.size()) all.push_back(x);
    return place;
}

constexpr std::size_t tests_in_a_row = 6;

std::uint64_t truth_table(std::size_t test, std::uint64_t row) {
    std::uint64_t bits = 0;
    for (std::uint64_t k = 0; k < 64; ++k) bits |= ((64 * row + k) >> test & 1U) << k;
    return bits;
}

// The numbers that stand for values are far from any constant of a formula.
constexpr std::uint64_t first_number = 0x5a000000, most_lanes = 8;

}  // namespace

Run* current_run() { return state().run; }

void Run::perform(Code code) {
    struct Leave {
        ~Leave() { state() = {}; }
    } const leave;
    state().run = this;
    code();
    insist(arguments_taken == arguments.size(), "the formula takes other arguments");
}

Polynomial Run::next_argument(int degree) {
    if (arguments_taken == arguments.size()) arguments.push_back(Polynomial::any(degree));
    return arguments[arguments_taken++];
}

std::uint64_t Run::test(const Polynomial& x) {
    has_compared = true;
    if (x.is_zero()) return ~std::uint64_t{0};
    const std::size_t index = place_in(tested, x);
    insist(!row || index < 16, "a condition has too many tests");
    return row ? truth_table(index, *row) : 0;
}

std::uint64_t Run::where_zero(const Polynomial& x) const {
    std::uint64_t all = ~std::uint64_t{0};
    for (const Polynomial& part : x.parts(12)) {
        if (part.is_zero()) continue;
        const auto is_it = [&](const Polynomial& y) { return y == part || y == -part; };
        const auto found = std::find_if(tested.begin(), tested.end(), is_it);
        insist(found != tested.end(), "a value that should be compared with 0 is not");
        all &= truth_table(found - tested.begin(), row.value_or(0));
    }
    return all;
}

std::uint64_t Run::number_for(const Polynomial& x, std::size_t lane) {
    return x.is_zero() ? 0 : first_number + most_lanes * place_in(tested, x) + lane;
}

Polynomial Run::value_for(Parameters::Number number, std::size_t lane) {
    const auto value_of = [&](const Big& n) -> const Polynomial* {
        const Big offset = n - static_cast<unsigned>(first_number + lane);
        const bool is_ours = offset >= 0 && offset % unsigned{most_lanes} == 0 &&
                             offset < static_cast<unsigned>(most_lanes * tested.size());
        return is_ours ? &tested[offset.get_ui() / most_lanes] : nullptr;
    };
    Big n = integer_from(number);
    if (n == 0) return 0;
    if (const Polynomial* x = value_of(n)) return *x;
    mpz_invert(n.get_mpz_t(), n.get_mpz_t(), tower().p.get_mpz_t());
    const Polynomial* x = value_of(n);
    insist(x != nullptr, "an integer is neither a value nor its inverse");
    for (const auto& [of, inverse] : inversions) {
        if (of == *x) return inverse;
    }
    inversions.push_back({*x, Polynomial::any_unit(1)});
    return inversions.back().inverse;
}

void require_condition(Code code, const Run& run,
                       const std::function<std::uint64_t(const Run&)>& expected) {
    for (std::uint64_t row = 0, rows = 1; row < rows; ++row) {
        Run one = run;
        one.row = row;
        one.perform(code);
        insist(one.mask == expected(one), "the tests do not make the condition that they should");
        rows = std::uint64_t{1} << (std::max(one.tested.size(), tests_in_a_row) - tests_in_a_row);
    }
}

// The symbols.

namespace {

const Polynomial& value_of(Symbol a) { return state().symbols.at(static_cast<std::size_t>(a)); }

Symbol symbol_of(Polynomial x) {
    state().symbols.push_back(std::move(x));
    return static_cast<Symbol>(state().symbols.size() - 1);
}

Polynomial joined(std::span<const Symbol> parts) {
    Values all;
    for (const Symbol part : parts) all.push_back(value_of(part));
    return Polynomial::from_parts(all);
}

void split(const Polynomial& x, std::span<Symbol> parts) {
    Values all = x.parts(static_cast<int>(parts.size()));
    for (std::size_t k = 0; k < parts.size(); ++k) parts[k] = symbol_of(std::move(all[k]));
}

std::string title_of(OperationName name) { return std::string(name.subject) + " " + name.action; }

}  // namespace

Symbol sum_of(Symbol a, Symbol b) { return symbol_of(value_of(a) + value_of(b)); }
Symbol difference_of(Symbol a, Symbol b) { return symbol_of(value_of(a) - value_of(b)); }
Symbol product_of(Symbol a, Symbol b) { return symbol_of(value_of(a) * value_of(b)); }
Symbol constant_symbol(Parameters::Number value) {
    return symbol_of(Polynomial(integer_from(value)));
}

Symbol selected(Mask mask, Symbol if_true, Symbol if_false) {
    insist(!current_run()->row, "a condition selects a value");
    return mask.bits != 0 ? if_true : if_false;
}

Mask is_zero(Symbol a) { return {current_run()->test(value_of(a))}; }
std::uint64_t number_for(Symbol a) { return current_run()->number_for(value_of(a), 0); }
Symbol symbol_for(Parameters::Number number) {
    return symbol_of(current_run()->value_for(number, 0));
}

void take_argument(std::span<Symbol> parts) {
    split(current_run()->next_argument(static_cast<int>(parts.size())), parts);
}
void give_result(std::span<Symbol> parts) { current_run()->results.push_back(joined(parts)); }
void give_condition(Mask mask) { current_run()->mask = mask.bits; }

void give_to_stand_in(std::span<Symbol> parts) { state().to_stand_in.push_back(joined(parts)); }
void take_from_stand_in(std::span<Symbol> parts) {
    insist(!state().from_stand_in.empty(), "the formula has other results");
    split(state().from_stand_in.back(), parts);
    state().from_stand_in.pop_back();
}

bool meets(OperationName name) {
    Run& run = *current_run();
    if (run.place.empty()) run.place = current_calls();
    return run.stand_ins.contains(title_of(name));
}

void call_stand_in(OperationName name) {
    insist(meets(name), "this formula has no place here");
    const StandIn& stand_in = current_run()->stand_ins.at(title_of(name));
    Values results = stand_in(std::exchange(state().to_stand_in, {}));
    std::reverse(results.begin(), results.end());
    state().from_stand_in = std::move(results);
}

}  // namespace dodeca::check
