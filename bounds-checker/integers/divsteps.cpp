// The contracts of one round of src/base/divsteps.hpp: a batch of thirty steps on the low bits of f
// and g, and its transition on the whole of f, g, d and e.
#include <algorithm>

#include "integers/contracts.hpp"

namespace dodeca::integers {
namespace {

constexpr unsigned batch = 30;

/// After i steps from (f₀, g₀):  2ⁱ·f = u·f₀ + v·g₀  and  2ⁱ·g = q·f₀ + r·g₀.  ζ is −δ − 1/2.
struct State {
    Value zeta, f, g, u, v, q, r;

    /// What the loop must hold in some register or word of memory.
    [[nodiscard]] std::array<Word, 5> words() const {
        const Int shift = power_of_two(32);
        return {zeta, f, g, u + shift * v, q + shift * r};
    }
};

/// The four ways in which a step can go.
struct Way {
    bool is_delta_positive, is_g_odd;
};
constexpr std::array<Way, 4> ways{{{false, false}, {false, true}, {true, false}, {true, true}}};

/// The definition of a divstep.
State after_step(const State& s, Way way) {
    const auto half = [](const Value& x) { return Value(x.polynomial.over(2), x.range.over(2)); };
    if (way.is_delta_positive && way.is_g_odd)
        return {-2 - s.zeta, s.g, half(s.g - s.f), 2 * s.q, 2 * s.r, s.q - s.u, s.r - s.v};
    const long odd = way.is_g_odd ? 1 : 0;
    return {s.zeta - 1,     s.f, half(s.g + odd * s.f), 2 * s.u, 2 * s.v, s.q + odd * s.u,
            s.r + odd * s.v};
}

/// Lemma. A step keeps f odd, lets neither f nor g outgrow the larger of them, adds 2 at most to
/// |ζ|, and at most doubles the entries of the matrix. So after i steps from |ζ| ≤ 2³² and
/// 0 ≤ f, g < 2⁶⁰, every state that goes this way is among these.
State any_state(unsigned i, Way way) {
    const Int largest_zeta = power_of_two(32) + 2 * i;
    const Range halves = up_to_size(power_of_two(59));
    const Range entries = up_to_size(power_of_two(i));
    return {any(way.is_delta_positive ? Range{-largest_zeta, -1} : Range{0, largest_zeta}),
            2 * any(halves) + 1,
            2 * any(halves) + (way.is_g_odd ? 1 : 0),
            any(entries),
            any(entries),
            any(entries),
            any(entries)};
}

/// A register, or from `first_address` on a word of memory.
using Location = u64;
constexpr Location first_address = 64;

Word& word_at(Processor& p, Location location) {
    return location < first_address ? p.general.at(location) : p.memory[location];
}

/// One step, in one way: the processor after it, and what the definition gives.
struct Trial {
    Processor processor;
    State expected;
};

/// What is so at the head of the loop, whichever way the last step went.
class Invariant {
   public:
    /// A location that holds the same variable after each trial is taken to hold it from now on.
    /// One that holds the same word keeps it, and of any other nothing is known.
    explicit Invariant(std::vector<Trial>& trials) : processor_(trials[0].processor) {
        for (Location k = 0; k < processor_.general.size(); ++k) generalise(trials, k);
        for (const auto& [address, word] : processor_.memory) generalise(trials, address);
        processor_.forget_flags_and_vectors();
        for (const Trial& trial : trials) {
            if (trial.processor.next != processor_.next) throw Unproved("the steps part ways");
        }
    }

    [[nodiscard]] Processor in_state(const State& state) const {
        Processor processor = processor_;
        const auto words = state.words();
        for (const auto& [location, k] : variables_) word_at(processor, location) = words.at(k);
        return processor;
    }

   private:
    void generalise(std::vector<Trial>& trials, Location location) {
        const auto always = [&](const std::function<Word(const Trial&)>& word) {
            return std::ranges::all_of(trials, [&](Trial& trial) {
                return word_at(trial.processor, location).equals(word(trial));
            });
        };
        if (always([&](const Trial&) { return word_at(processor_, location); })) return;
        word_at(processor_, location) = Word();
        for (std::size_t k = 0; k < 5; ++k) {
            if (always([k](const Trial& trial) { return trial.expected.words()[k]; }))
                variables_[location] = k;
        }
    }

    Processor processor_;
    std::map<Location, std::size_t> variables_;
};

/// The two low words of a number with that parity.
std::vector<Value> any_low_words(bool is_odd) {
    return {2 * any(below(power_of_two(batch - 1))) + (is_odd ? 1 : 0),
            any(below(power_of_two(batch)))};
}

/// A number in words of 30 bits, of which all but the last must be in [0, 2³⁰).
Value normalised_number(const std::vector<Word>& words) {
    std::vector<Value> digits;
    for (const Word& word : words) {
        digits.push_back(word.as_signed());
        if (digits.size() == words.size()) break;
        require_within(digits.back(), below(power_of_two(batch)), "each word has 30 bits");
    }
    return joined(digits, batch);
}

}  // namespace

/// By induction over the steps: each of the thirty, in each way, takes any state that the invariant
/// allows to the next. Then ζ and the matrix that are returned are those of the definition.
void prove_batch_of_divsteps(const Kernel& kernel) {
    u64 zeta = 0;
    u64 matrix = 0;
    std::vector<Trial> trials;
    for (const Way way : ways) {
        const std::vector<Value> f = any_low_words(true);
        const std::vector<Value> g = any_low_words(way.is_g_odd);
        const State first{any_state(0, way).zeta, joined(f, batch), joined(g, batch), 1, 0, 0, 1};
        Processor p(*kernel.decoder);
        if (!trials.empty()) p.general = trials[0].processor.on_entry();
        zeta = p.variable({first.zeta});
        matrix = p.room(4);
        p.enter(kernel.address, {Word::of(zeta), Word::of(p.operand(f)), Word::of(p.operand(g))},
                matrix);
        trials.push_back({p, after_step(first, way)});
    }
    for (unsigned done = 1; done < batch; ++done) {
        for (Trial& trial : trials) {
            if (!trial.processor.run_to_loop()) throw Unproved("it does not loop thirty times");
        }
        const Invariant invariant(trials);
        for (std::size_t k = 0; k < ways.size(); ++k) {
            const State state = any_state(done, ways[k]);
            trials[k] = {invariant.in_state(state), after_step(state, ways[k])};
        }
    }
    for (auto& [p, last] : trials) {
        if (p.run_to_loop()) throw Unproved("it does not loop thirty times");
        const Int radix = power_of_two(64);
        require_congruent(p.load(zeta).residue(), last.zeta, radix, "δ is that of thirty divsteps");
        const std::array entries{last.u, last.v, last.q, last.r};
        for (std::size_t k = 0; k < entries.size(); ++k) {
            require_congruent(p.load(matrix + 8 * k).residue(), entries[k], radix,
                              "the matrix is that of thirty divsteps");
        }
    }
}

/// Each row (u, v) of the matrix, with entries within ±2³⁰, gives the new f or g, and d or e:
///
///     ⌊(u·f + v·g)/2³⁰⌋     and     (u·d̃ + v·ẽ − m·p)/2³⁰,  for some m in [0, 2³⁰).
///
/// Here d̃ is d + p if d is negative, and d if not. The second division is exact. A divstep depends
/// only on the lowest bits, so for the matrix of a batch the first is exact too. That matrix has
/// |u| + |v| ≤ 2³⁰, so f and g stay within ±p, and d and e in (−2p, p).
void prove_transition(const Kernel& kernel) {
    const Int& p = kernel.curve->p;
    const unsigned size = (kernel.curve->bits() + 1) / batch + 1;
    const Int scale = power_of_two(batch);
    std::vector<Value> words;
    const auto number = [&](const Range& range) {
        const std::vector<Value> digits = any_digits(range, size, batch);
        words.insert(words.end(), digits.begin(), digits.end());
        return joined(digits, batch);
    };
    const auto lifted_number = [&] {
        const bool is_negative = decide(any({0, 1})) != 0;
        return is_negative ? number({-2 * p, -1}) + p : number(below(p));
    };
    const std::array numbers{number(up_to_size(p)), number(up_to_size(p)), lifted_number(),
                             lifted_number()};
    const auto& [f, g, d, e] = numbers;
    std::vector<Value> matrix(4);
    for (Value& entry : matrix) entry = any(up_to_size(scale));

    Processor processor(*kernel.decoder);
    const u64 state = processor.variable(words);
    processor.enter(kernel.address, {Word::of(state), Word::of(processor.operand(matrix))});
    processor.finish();

    const auto result = [&](unsigned k) {
        return normalised_number(processor.words_at(state + 8 * size * k, size));
    };
    for (const unsigned row : {0, 1}) {
        const Value& u = matrix[2 * row];
        const Value& v = matrix[2 * row + 1];
        require_within(u * f + v * g - scale * result(row), below(scale), "f and g are right");
        const Value multiple = u * d + v * e - scale * result(2 + row);
        require_congruent(multiple, 0, p, "d and e are right");
        require_within(multiple, {0, (scale - 1) * p}, "d and e stay small");
    }
}

}  // namespace dodeca::integers
