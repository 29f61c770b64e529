// The head of the loop is the first instruction that compares with the end of the list, and does so
// again one round nearer to it. From the two states there comes a guess W(t, r), for t rounds done
// and r left, which holds for t = 0. It is weakened until a round takes W(t, r) to W(t + 1, r − 1).
// Then it holds when no round is left, and the call goes on from there.
//
// A bound that grows from round to round has no such W. Nor has a branch on the index of an item.
#include "binary/induction.hpp"

#include <map>

#include "binary/counts.hpp"
#include "binary/reals.hpp"

namespace dodeca::binary {
namespace {

using Kind = Word::Kind;
using State = std::vector<Word>;

/// Bounds get so many tries to settle.
constexpr int patience = 6;
/// No round of a list has more bytes.
constexpr i64 longest_round = 1 << 20;

/// The state has changed, and the instruction under way must start again.
struct Again : std::exception {};

bool is_token(const Word& x) { return x.marks == Word::token; }

/// Whether all that x may be, `wide` may be too. Doubles and conditions in `wide` are unrelated.
bool covers(const Word& wide, const Word& x) {
    if (is_token(wide)) return is_token(x) && x.bits == wide.bits && x.id == wide.id;
    if (wide.is_counted()) return x.is_counted() && x.bits == wide.bits && x.id == wide.id;
    if (wide.holds_doubles()) {
        const auto bound = bound_of(x);
        return bound && *bound <= wide.bound;
    }
    if ((x.unwritten & ~wide.unwritten) != 0) return false;
    if (wide.unwritten == 0xff && wide.secret == all_bits) return true;
    if (wide.kind == Kind::choice) {
        const auto is_one = [&](u64 bits) {
            return bits == wide.bits || bits == (wide.bits ^ wide.secret);
        };
        return x.has_two_values() && is_one(x.bits) && is_one(x.bits ^ x.secret);
    }
    // The mark of a digit is a duty, and the others are knowledge.
    constexpr unsigned digits = Word::digit | Word::digit << 1U;
    return ((x.marks ^ digits) & (wide.marks ^ digits)) == (wide.marks ^ digits) &&
           (wide.least() & ~x.least()) == 0 && (x.most() & ~wide.most()) == 0;
}

/// The same, but related to no other word.
Word alone(const Word& x) {
    if (x.holds_doubles()) return bound_of(x) ? any_real(x.bound) : never_written;
    Word other = x;
    if (x.kind == Kind::choice) other.id = new_condition();
    return other;
}

class Induction {
   public:
    explicit Induction(Machine& machine) : m_(machine) {
        for (const Machine::Register& r : m_.registers) {
            for (Word& x : r.words) registers_.push_back(&x);
        }
    }

    void see(const Word& difference) {
        if (phase_ == Phase::done) return;
        const Site site{m_.current()->address, m_.top_of_frames()};
        if (phase_ == Phase::searching) {
            search(site, difference);
        } else if (site == head_ && visits_++ == period_) {
            close_round();
        }
    }

    [[nodiscard]] bool is_done() const { return phase_ == Phase::done; }

   private:
    enum class Phase : std::uint8_t { searching, stepping, done };
    using Site = std::pair<u64, u64>;  ///< an instruction, and the stack pointer
    struct FirstVisit {
        i64 difference = 0;
        State state;
        u64 visits = 0;
    };

    [[nodiscard]] std::size_t size() const { return registers_.size() + m_.memory.words().size(); }
    [[nodiscard]] Word& word(std::size_t k) const {
        return k < registers_.size() ? *registers_[k] : m_.memory.words()[k - registers_.size()];
    }

    void search(const Site& site, const Word& difference) {
        const i64 round = growth_of(difference).left;
        if (round == 0) return;
        FirstVisit& first = first_visits_[site];
        if (first.visits++ == 0) {
            first.difference = as_signed(difference.bits);
            for (std::size_t k = 0; k < size(); ++k) first.state.push_back(word(k));
        } else if (first.difference - as_signed(difference.bits) == round) {
            head_ = site;
            period_ = first.visits - 1;
            for (std::size_t k = 0; k < size(); ++k) guess_.push_back(guess(k, first.state[k]));
            first_visits_.clear();
            phase_ = Phase::stepping;
            start_round();
        }
    }

    /// A public word that has changed in the first round is a counter, a result, or else litter.
    [[nodiscard]] Word guess(std::size_t k, const Word& before) const {
        const Word& now = word(k);
        const bool is_in_object =
            k >= registers_.size() + (Memory::top_of_stack - Memory::start) / 8;
        if (!is_count(now) || is_in_object) return alone(now);
        const Growth growth = growth_of(now);
        if (!is_count(before) || growth_of(before) != growth) return never_written;
        const i64 step = as_signed(now.bits - before.bits);
        if (step < -longest_round || step > longest_round) return never_written;
        return counted(now.bits, {growth.done + step, growth.left});
    }

    [[noreturn]] void start_round() {
        for (std::size_t k = 0; k < size(); ++k) word(k) = alone(guess_[k]);
        m_.memory.note_whole_stack();
        visits_ = 0;
        start_again();
    }

    [[noreturn]] void start_again() {
        m_.flags = {};
        m_.summaries.abandon();
        throw Again();
    }

    /// False if the guess for word k had to be weakened.
    bool holds_again(std::size_t k) {
        Word& guess = guess_[k];
        const Word& now = word(k);
        const auto [done, left] = growth_of(guess);
        if (covers(guess.is_counted() ? counted(guess.bits + done - left, {done, left}) : guess,
                   now))
            return true;
        if (const auto bound = bound_of(now); bound && guess.holds_doubles()) {
            if (tries_ >= patience) throw Refusal("a bound grows with each item of a list");
            guess = any_real(*bound);
        } else if (!is_count(guess) && !guess.holds_doubles() && !now.holds_doubles() &&
                   (guess.unwritten | now.unwritten) == 0 && tries_ < patience) {
            guess = between(guess.least() & now.least(), guess.most() | now.most());
        } else {
            guess = never_written;
        }
        return false;
    }

    void close_round() {
        bool holds = true;
        for (std::size_t k = 0; k < size(); ++k) holds &= holds_again(k);
        if (!holds) {
            ++tries_;
            start_round();
        }
        // All the further rounds are done: t takes the place of t + r, and r is 0.
        for (std::size_t k = 0; k < size(); ++k) {
            const i64 done = growth_of(word(k)).done;
            if (word(k).is_counted()) word(k) = counted(word(k).bits, {done, done});
        }
        phase_ = Phase::done;
        start_again();
    }

    Machine& m_;
    std::vector<Word*> registers_;
    Phase phase_ = Phase::searching;
    std::map<Site, FirstVisit> first_visits_;
    Site head_;
    u64 period_ = 0, visits_ = 0;  ///< of the head: in a round, and so far in this one
    State guess_;
    int tries_ = 0;
};

}  // namespace

void call_by_induction(Machine& machine, u64 function, const std::vector<Word>& arguments) {
    Induction induction(machine);
    const Watcher watcher([&](const Word& difference) { induction.see(difference); });
    for (bool has_begun = false;; has_begun = true) {
        try {
            has_begun ? machine.resume() : machine.call(function, arguments);
            break;
        } catch (const Again&) {
            continue;
        }
    }
    if (!induction.is_done()) throw Refusal("a loop over a list reaches no fixed point");
}

}  // namespace dodeca::binary
