#include "binary/summaries.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "binary/machine.hpp"
#include "binary/reals.hpp"

namespace dodeca::binary {
namespace {

using Kind = Word::Kind;
using Register = Machine::Register;

// These decide only how quick the proof is.
constexpr u64 least_work = 200;
constexpr unsigned most_failures = 12;
constexpr std::size_t most_with_one_key = 64;
constexpr u64 most_cells = u64{1} << 24U;

Word token(u64 call, std::uint32_t place) {
    return {call, {all_bits}, place, Kind::integer, 0xff, Word::token, 0};
}
bool is_token(const Word& x, u64 call, std::uint32_t place) {
    return x.marks == Word::token && x.bits == call && x.id == place;
}

/// Without what tells nothing about its value.
Word plain(Word x) {
    if (x.kind != Kind::integer || x.is_counted()) return x;
    return {x.least(), {x.secret},  0,
            x.kind,    x.unwritten, static_cast<std::uint8_t>(x.marks & ~Word::token),
            0};
}

/// Whether as much is known of x as of y, which is plain. Their numbers may differ.
[[gnu::always_inline]] inline bool is_like(const Word& x, const Word& y) {
    if (x.kind != y.kind || x.unwritten != y.unwritten) return false;
    if (x.kind == Kind::real) {
        if (x.bits != y.bits || is_spoiled(x) != is_spoiled(y) || !is_at_rest(x)) return false;
        return is_spoiled(x) ? x.damage.reach == y.damage.reach : x.bound == y.bound;
    }
    if (x.secret != y.secret || (x.marks & ~Word::token) != y.marks) return false;
    if (x.is_counted()) return x.bits == y.bits && x.id == y.id;
    return (x.kind == Kind::choice ? x.bits : x.least()) == y.bits;
}

u64 mixed(u64 hash, u64 x) { return std::rotl((hash ^ x) * 0x9e3779b97f4a7c15, 29); }

}  // namespace

/// Gives equal names to equal doubles, and to equal conditions.
class Summaries::Namer {
   public:
    /// False for a double that is on its way through a carry or a selection.
    bool add(std::vector<Cell>& cells, std::uint32_t place, const Word& x) {
        if (x.holds_doubles() && !is_at_rest(x)) return false;
        std::uint32_t name = 0;
        if (x.kind != Kind::integer)
            name = names_.try_emplace(key_of(x), names_.size() + 1).first->second;
        cells.push_back({place, name, plain(x)});
        return true;
    }

   private:
    static u64 key_of(const Word& x) { return u64{x.id} << 8U | static_cast<u64>(x.kind); }

    std::unordered_map<u64, std::uint32_t> names_;
};

void Summaries::clear() {
    functions_.clear();
    kept_.clear();
    cells_ = 0;
}

void Summaries::abandon() {
    for (std::size_t k = 0; k < open_; ++k) calls_[k].is_abandoned = true;
}

void Summaries::forget_open_calls() {
    open_ = hidden_ = 0;
    m_.memory.footprint = nullptr;
}

void Summaries::list_words() {
    for (const Register& r : m_.registers) {
        starts_.push_back(words_.size());
        for (Word& x : r.words) words_.push_back(&x);
    }
    starts_.push_back(words_.size());
}

/// Of the registers as they are, or as they were.
u64 Summaries::key_of(u64 function, u64 stack, std::uint32_t arguments,
                      const std::vector<Word>* registers) const {
    u64 key = mixed(function, stack);
    for (; arguments != 0; arguments &= arguments - 1) {
        const std::uint32_t place = starts_[std::countr_zero(arguments)];
        const Word& x = registers != nullptr ? (*registers)[place] : *words_[place];
        key = mixed(key, is_count(x) ? x.bits : 0);
    }
    return key;
}

bool Summaries::replay_or_record(u64 function, std::size_t depth) {
    if (!are_used) return false;
    const auto [found, is_new] = functions_.try_emplace(function);
    Function& f = found->second;
    if (is_new) f.is_compiled = m_.image.is_compiled_function(function);
    if (!f.is_compiled || (f.summaries == 0 && f.failures >= most_failures)) return false;
    if (words_.empty()) list_words();

    const u64 stack = m_.top_of_frames();
    m_.memory.release_stack(stack);
    m_.flags = {};
    reveal(f.arguments);
    if (const auto alike = kept_.find(key_of(function, stack, f.arguments, nullptr));
        alike != kept_.end()) {
        auto& all = alike->second;
        for (auto one = all.begin(); one != all.end(); ++one) {
            if (one->first != function || !fits(one->second)) continue;
            replay(one->second);
            std::rotate(all.begin(), one, one + 1);
            return true;
        }
    }
    record(function, depth);
    return false;
}

bool Summaries::fits(const Summary& summary) {
    const std::span<Word> memory = m_.memory.words();
    if (summary.words > memory.size()) return false;
    named_.resize(1);
    const auto agrees = [&](const Word& x, const Cell& cell) {
        if (!is_like(x, cell.word)) return false;
        if (cell.name < named_.size()) return cell.name == 0 || named_[cell.name].id == x.id;
        named_.push_back(x);
        return true;
    };
    return std::ranges::all_of(summary.read.registers,
                               [&](const Cell& c) { return agrees(*words_[c.place], c); }) &&
           std::ranges::all_of(summary.read.memory,
                               [&](const Cell& c) { return agrees(memory[c.place], c); });
}

void Summaries::replay(const Summary& summary) {
    const std::span<Word> memory = m_.memory.words();
    const auto word_of = [&](const Cell& cell) {
        Word x = cell.word;
        if (cell.name == 0) return x;
        if (cell.name == named_.size()) {
            if (x.kind == Kind::choice) x.id = new_condition();
            return named_.emplace_back(x.kind == Kind::choice ? x : stranger_like(x));
        }
        if (x.kind == Kind::real) x = named_[cell.name];
        x.bits = cell.word.bits;
        x.id = named_[cell.name].id;
        return x;
    };
    if (Footprint* const outer = m_.memory.footprint) {
        for (const Cell& c : summary.read.memory) outer->note_reads(c.place, &memory[c.place], 1);
    }
    for (const Cell& c : summary.left.memory) {
        const Word x = word_of(c);
        m_.memory.store_words(Memory::start + 8 * u64{c.place}, &x, 1);
    }
    for (const Cell& c : summary.left.registers) *words_[c.place] = word_of(c);
    check::Size& peak = record_of_reals().chapter.peak;
    peak = std::max(peak, summary.peak);
    m_.work += least_work / 4 + (summary.read.memory.size() + summary.left.memory.size()) / 4;
}

void Summaries::record(u64 function, std::size_t depth) {
    if (open_ == calls_.size()) calls_.emplace_back();
    Call& call = calls_[open_++];
    call.function = function;
    call.stack = m_.top_of_frames();
    call.token = ++tokens_;
    call.work = m_.work;
    call.depth = depth;
    call.hidden = hidden_ = low_bits(m_.argument_registers);
    call.revealed = 0;
    call.is_abandoned = false;
    call.registers.resize(words_.size());
    for (std::size_t r = 0; r < m_.registers.size(); ++r) {
        for (std::uint32_t k = starts_[r]; k < starts_[r + 1]; ++k) {
            call.registers[k] = *words_[k];
            if (m_.registers[r].kind != Register::context) *words_[k] = token(call.token, k);
        }
    }
    call.footprint.start((call.stack - Memory::start) / 8, m_.memory.words().size());
    m_.memory.footprint = &call.footprint;
    call.outer = record_of_reals().open_chapter();
}

void Summaries::reveal_hidden(std::uint32_t arguments) {
    for (; arguments != 0; arguments &= arguments - 1) {
        const unsigned r = std::countr_zero(arguments);
        const std::uint32_t first = starts_[r];
        // An argument may have been handed down unread, through several calls.
        for (std::size_t n = open_; n-- > 0;) {
            Call& call = calls_[n];
            if (n + 1 == open_) call.hidden &= ~(1U << r);
            if (!is_token(*words_[first], call.token, first)) break;
            call.hidden &= ~(1U << r);
            call.revealed |= 1U << r;
            for (std::uint32_t k = first; k < starts_[r + 1]; ++k) {
                if (!is_token(*words_[k], call.token, k)) continue;
                *words_[k] = call.registers[k];
                // The calls within this one began with its token.
                for (std::size_t inner = n + 1; inner < open_; ++inner)
                    calls_[inner].registers[k] = call.registers[k];
            }
        }
    }
    hidden_ = calls_[open_ - 1].hidden;
}

/// False if a double that it leaves may yet have to cancel with others, as the products do in
/// Karatsuba's method. Otherwise none does, and they lose their history.
bool Summaries::settle(const Call& call, std::uint32_t newest_older) {
    const std::span<Word> memory = m_.memory.words();
    bool has_formulas = false;
    bool has_unknowns = false;
    for (const std::uint32_t place : call.footprint.writes) {
        const Word& x = memory[place];
        if (x.kind != Kind::real || x.id <= newest_older || is_spoiled(x)) continue;
        if (x.bound > small) return false;
        (shape_of(x) == Shape::formula ? has_formulas : has_unknowns) = true;
    }
    if (!has_formulas || !has_unknowns) return !has_formulas;
    for (const std::uint32_t place : call.footprint.writes) {
        Word& x = memory[place];
        if (x.kind == Kind::real && x.id > newest_older && shape_of(x) == Shape::formula)
            x.shape = static_cast<std::uint8_t>(Shape::unknown);
    }
    return true;
}

bool Summaries::summarise(const Call& call, Summary& summary) {
    Namer namer;
    bool is_possible = true;
    for (std::size_t r = 0; r < m_.registers.size(); ++r) {
        const bool is_revealed = r < m_.argument_registers && (call.revealed >> r & 1U) != 0;
        if (!is_revealed && m_.registers[r].kind != Register::context) continue;
        for (std::uint32_t k = starts_[r]; k < starts_[r + 1]; ++k)
            is_possible &= namer.add(summary.read.registers, k, call.registers[k]);
    }
    for (const auto& [place, word] : call.footprint.reads) {
        is_possible &= namer.add(summary.read.memory, place, word);
        summary.words = std::max<u64>(summary.words, place + 1);
    }
    const std::span<Word> memory = m_.memory.words();
    for (const std::uint32_t place : call.footprint.writes) {
        is_possible &= namer.add(summary.left.memory, place, memory[place]);
        summary.words = std::max<u64>(summary.words, place + 1);
    }
    // Only the registers of arguments can hold a result. Other doubles are litter.
    for (std::uint32_t k = 0; k < words_.size(); ++k) {
        const Word& x = *words_[k];
        if (is_token(x, call.token, k)) continue;
        const bool may_matter = k < starts_[m_.argument_registers] && is_at_rest(x);
        namer.add(summary.left.registers, k, !x.holds_doubles() || may_matter ? x : never_written);
    }
    return is_possible;
}

void Summaries::keep(u64 key, u64 function, Summary summary) {
    cells_ += summary.read.memory.size() + summary.left.memory.size() + words_.size();
    if (cells_ > most_cells) {
        kept_.clear();
        cells_ = 0;
    }
    auto& all = kept_[key];
    if (all.size() == most_with_one_key) all.pop_back();
    summary.read.memory.shrink_to_fit();
    summary.left.memory.shrink_to_fit();
    summary.left.registers.shrink_to_fit();
    all.emplace(all.begin(), function, std::move(summary));
}

void Summaries::finish(bool returns_to_caller) {
    const Call& call = calls_[open_ - 1];
    const Record::Chapter chapter = record_of_reals().close_chapter(call.outer);
    Function& f = functions_[call.function];
    Summary summary{.peak = chapter.peak};
    if (!call.is_abandoned && returns_to_caller && m_.work - call.work >= least_work &&
        settle(call, chapter.before) && chapter.oldest_opened > chapter.before &&
        summarise(call, summary)) {
        f.arguments |= call.revealed;
        ++f.summaries;
        keep(key_of(call.function, call.stack, f.arguments, &call.registers), call.function,
             std::move(summary));
    } else {
        ++f.failures;
    }
    return_to_outer_call();
}

void Summaries::return_to_outer_call() {
    const Call& call = calls_[--open_];
    for (std::uint32_t k = 0; k < words_.size(); ++k) {
        if (is_token(*words_[k], call.token, k)) *words_[k] = call.registers[k];
    }
    m_.flags = {};
    hidden_ = open_ != 0 ? calls_[open_ - 1].hidden : 0;
    Footprint* const outer = m_.memory.footprint =
        open_ != 0 ? &calls_[open_ - 1].footprint : nullptr;
    if (outer == nullptr) return;
    for (const auto& [place, word] : call.footprint.reads) outer->note_reads(place, &word, 1);
    for (const std::uint32_t place : call.footprint.writes) outer->note_writes(place, 1);
}

}  // namespace dodeca::binary
