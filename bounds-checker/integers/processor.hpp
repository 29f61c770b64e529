// Runs one function on words that are polynomials. x86.cpp and arm.cpp have the instructions.
#pragma once

#include <array>
#include <map>
#include <vector>

#include "integers/word.hpp"

namespace dodeca::binary {
class Machine;
struct Instruction;
}  // namespace dodeca::binary

namespace dodeca::integers {

class Processor;

/// A calling convention, in the decoder's numbers of registers, and the rules of an architecture.
struct Architecture {
    std::vector<unsigned> arguments;
    std::vector<unsigned> preserved;
    unsigned result;
    unsigned stack_pointer;
    /// For a result in memory. On amd64 that is the first argument instead.
    std::optional<unsigned> result_address;
    /// Without it, a call leaves its return address on the stack.
    std::optional<unsigned> link;
    void (*run)(Processor&, const binary::Instruction&);
};
Architecture amd64();
Architecture aarch64();

using Vector = std::array<Word, 8>;

/// It can be copied, to try several things from one state.
class Processor {
   public:
    /// The other proof's machine serves only to decode.
    explicit Processor(binary::Machine& decoder);

    /// The address of words that the function may only read, or also write.
    u64 operand(const std::vector<Value>& words);
    u64 variable(const std::vector<Value>& words);
    /// That of words that it may write, and that hold anything at first.
    u64 room(unsigned count);
    [[nodiscard]] std::vector<Word> words_at(u64 address, unsigned count);

    /// `result` is where a C++ function is to return its struct.
    void enter(u64 function, std::vector<Word> arguments, std::optional<u64> result = {});
    /// Runs to the function's return. There its caller's registers must be as they were.
    void finish();
    /// Runs to its next jump backwards. False if it returns instead.
    bool run_to_loop();
    [[nodiscard]] const std::array<Word, 33>& on_entry() const { return on_entry_; }

    // For the rules.

    std::array<Word, 33> general;
    std::array<Vector, 32> vectors;
    std::array<Word, 8> masks;
    Flags flags;
    std::map<u64, Word> memory;  ///< by the address of each whole word
    u64 next = 0;

    Word load(u64 address, unsigned width = 64);
    void store(u64 address, const Word& value, unsigned width = 64);
    void push(const Word& value);
    Word pop();
    /// From now on nothing is known of the flags, the vectors and their masks.
    void forget_flags_and_vectors();
    void branch_if(const Value& condition, u64 target);

   private:
    struct Region {
        u64 start, end;
        bool is_writable;
    };

    [[nodiscard]] const Region* region_of(u64 address, unsigned width) const;
    [[nodiscard]] u64 stack_pointer() const;
    [[nodiscard]] u64 pointer_argument(unsigned k) const;
    void call_import(const std::string& name);
    void step();

    binary::Machine* decoder_;
    Architecture architecture_;
    std::vector<Region> regions_;
    std::array<Word, 33> on_entry_;
    unsigned steps_ = 0;
};

}  // namespace dodeca::integers
