// Follows one path through machine code. x86.hpp and arm.hpp add registers and instructions.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "binary/flags.hpp"
#include "binary/memory.hpp"
#include "binary/summaries.hpp"

namespace dodeca::binary {

class Machine;

struct Instruction {
    u64 address = 0;
    unsigned length = 0;
    std::string text;
    /// A bit for each register that it seems to read, of those that can hold an argument. This is
    /// only a hint to `Summaries`.
    std::uint32_t arguments_read = 0;
    Instruction* following = nullptr;
    Instruction* last_target = nullptr;

    Instruction() = default;
    Instruction(const Instruction&) = delete;
    Instruction& operator=(const Instruction&) = delete;
    virtual ~Instruction() = default;

    virtual void run(Machine& machine) const = 0;
    /// The name of its rule, or nothing if there is none.
    [[nodiscard]] virtual std::string rule_name() const { return {}; }
};

class Machine {
   public:
    static std::unique_ptr<Machine> of(const Image& image);

    Machine(const Machine&) = delete;
    Machine& operator=(const Machine&) = delete;
    virtual ~Machine() = default;

    /// Runs a function to its end, on registers that hold nothing but its arguments.
    void call(u64 function, const std::vector<Word>& arguments);

    /// Runs from one address until it reaches another, on the registers as they are.
    void run(u64 start, u64 end);

    /// Goes on after an exception, with the instruction that threw it.
    void resume();

    /// From now on, `body` runs instead of the function at that address. It ends with `give` or
    /// `jump`.
    void replace(u64 function, std::function<void()> body);
    void give(const Word& value);

    /// After a refusal: the instruction, and the calls that led to it, innermost first.
    [[nodiscard]] const Instruction* current() const { return current_; }
    [[nodiscard]] std::vector<u64> callers() const { return {calls_.rbegin(), calls_.rend()}; }

    Instruction& instruction_at(u64 address);
    [[nodiscard]] virtual std::vector<std::string> rule_names() const = 0;

    // The calling convention.
    Word& argument(unsigned k) {
        summaries.reveal(1U << k);
        return registers.at(k).words[0];
    }
    virtual Word& result(unsigned k) = 0;

    struct Register {
        /// A call depends on `context`, such as the stack pointer, whatever its arguments.
        enum Kind : std::uint8_t { context, general, vector } kind;
        std::span<Word> words;
        unsigned kept = 0;  ///< So many of a vector's words outlast a call.
    };
    /// First those that can hold an argument: the general ones in order, and then the vectors.
    std::vector<Register> registers;
    unsigned argument_registers = 0;
    [[nodiscard]] virtual u64 top_of_frames() const = 0;

    /// Leaves secrets in every vector register that the CPU has, and that a function may change.
    void soil_vectors();
    /// Fails if one of them holds what may be a secret.
    void require_clean_vectors() const;

    /// What the CPU and the operating system have.
    struct System {
        bool may_be_asked = true;
        unsigned features = ~0U;  ///< as in dispatch/cpu.hpp
        bool has_threads = true, has_entropy = true;
        bool is_entropy_secret = true;
    } system;
    void ask_system() {
        if (!system.may_be_asked) throw Refusal("it asks about the system, which may say anything");
        summaries.abandon();
    }

    /// MXCSR or FPCR as the proof of the doubles needs it, and its bits that matter.
    struct Modes {
        u64 right, bits;
    };
    const Modes modes;

    // For the rules.

    const Image& image;
    Memory memory;
    Word mode = known(modes.right);  ///< without the status flags, which are always secret
    Flags flags;
    Summaries summaries{*this};
    u64 work = 0;  ///< Instructions so far, and what is as much work for the proof.

    void require_right_mode() const {
        if (!mode.is_known() || ((mode.bits ^ modes.right) & modes.bits) != 0) {
            throw Refusal(
                "doubles are used before the rounding mode is set, with no traps and no flushing");
        }
    }
    void jump(u64 address) { next_ = address; }
    void enter(u64 function);
    void leave(const Word& address, const Word& stack_pointer);

   protected:
    Machine(const Image& image, Modes modes);

    virtual std::unique_ptr<Instruction> decode(u64 address) = 0;
    /// Clears the registers, and sets up a call that returns to that address.
    virtual void begin(u64 return_address, const std::vector<Word>& arguments) = 0;
    virtual void return_to_caller() = 0;
    /// How many words the system has of a vector, which is number k among them.
    [[nodiscard]] virtual unsigned words_in_vector(unsigned k) const = 0;

   private:
    std::unordered_map<u64, std::unique_ptr<Instruction>> instructions_;
    std::vector<u64> calls_;
    Instruction* current_ = nullptr;
    u64 next_ = 0, end_ = 0;
};

/// Supplies the few functions of the C library that dodeca calls.
void supply_imports(Machine& machine);

}  // namespace dodeca::binary
