// What calls have done, so that an equal call need not be followed again.
//
// All that the proof knows of a secret is a few bits or a bound. So a Miller loop makes the same
// few calls over and over, and so do the runs for each length. A summary has all that a call has
// read, and all that it has left behind. It stands for any later call of that function, at the same
// place in the stack, that would read the same.
//
// Memory keeps a footprint. Registers are hidden behind tokens, which count as never written: a
// call that uses one fails, and a token that is still there afterwards shows a register unchanged.
// An argument is revealed when an instruction is about to read it, and so joins what was read.
#pragma once

#include <deque>
#include <unordered_map>
#include <vector>

#include "binary/expansion.hpp"
#include "binary/memory.hpp"

namespace dodeca::binary {

class Machine;

class Summaries {
   public:
    explicit Summaries(Machine& machine) : m_(machine) {}

    /// A summary forgets how its doubles arose, which can only make the proof fail.
    bool are_used = false;
    void clear();

    /// At the first instruction of a function, so many calls deep. True if a summary has done its
    /// work, and the stack pointer is that after its return.
    bool replay_or_record(u64 function, std::size_t depth);
    [[nodiscard]] bool is_recording_at(std::size_t depth) const {
        return open_ != 0 && calls_[open_ - 1].depth == depth;
    }
    /// After the return.
    void finish(bool returns_to_caller);

    /// Takes a bit for each of `Machine::registers`.
    void reveal(std::uint32_t arguments) {
        if ((arguments & hidden_) != 0) reveal_hidden(arguments & hidden_);
    }

    /// The calls under way get no summary, since they depend on more than registers and memory.
    void abandon();
    void forget_open_calls();

   private:
    /// A word at its place. Doubles and conditions have names from 1 up, in place of their numbers.
    struct Cell {
        std::uint32_t place, name;
        Word word;
    };
    struct Cells {
        std::vector<Cell> registers, memory;
    };
    struct Summary {
        Cells read, left;
        u64 words = 0;  ///< of memory that it needs
        check::Size peak = 0;
    };
    struct Function {
        bool is_compiled = false;
        std::uint32_t arguments = 0;  ///< those that some call has read
        unsigned summaries = 0, failures = 0;
    };
    struct Call {
        u64 function = 0, stack = 0, token = 0, work = 0;
        std::size_t depth = 0;
        std::uint32_t hidden = 0, revealed = 0;
        bool is_abandoned = false;
        std::vector<Word> registers;  ///< as they were
        Footprint footprint;
        Record::Chapter outer;
    };
    class Namer;

    void list_words();
    [[nodiscard]] u64 key_of(u64 function, u64 stack, std::uint32_t arguments,
                             const std::vector<Word>* registers) const;
    bool fits(const Summary& summary);
    void replay(const Summary& summary);
    void record(u64 function, std::size_t depth);
    void reveal_hidden(std::uint32_t arguments);
    void return_to_outer_call();
    bool settle(const Call& call, std::uint32_t newest_older);
    bool summarise(const Call& call, Summary& summary);
    void keep(u64 key, u64 function, Summary summary);

    Machine& m_;
    /// Every word of the registers, and where each register begins among them.
    std::vector<Word*> words_;
    std::vector<std::uint32_t> starts_;

    std::deque<Call> calls_;
    std::size_t open_ = 0;
    std::uint32_t hidden_ = 0;  ///< of the innermost call
    u64 tokens_ = 0;

    std::unordered_map<u64, Function> functions_;
    std::unordered_map<u64, std::vector<std::pair<u64, Summary>>> kept_;
    u64 cells_ = 0;
    std::vector<Word> named_;  ///< what each name stands for, in the summary under way
};

}  // namespace dodeca::binary
