// AArch64: registers and operands. The rules are in the other arm_*.cpp.
#pragma once

#include <map>

#include "binary/flags.hpp"
#include "binary/machine.hpp"
#include "binary/vector.hpp"

namespace dodeca::binary::arm {

inline constexpr unsigned link_register = 30, stack_pointer = 31, zero_register = 32;

struct Operand {
    enum class Type : std::uint8_t { general, vector, constant, condition };
    enum class Change : std::uint8_t { none, lsl, lsr, asr, ror, unsigned_from, signed_from };

    Type type = Type::constant;
    unsigned number = 0;  ///< of the register, or the first of a list; or of the condition
    unsigned width = 64;
    u64 value = 0;

    // Of vectors. A scalar is a vector of one element.
    unsigned element_width = 64, registers = 1;
    int lane = -1;

    // What is done to it first.
    Change change = Change::none;
    unsigned amount = 0, from_width = 64;

    [[nodiscard]] bool is_vector() const { return type == Type::vector; }
};

class Cpu;
struct Code;
using Rule = void (*)(Cpu&, const Code&);
/// By mnemonic. Those of vectors apply where an operand is a vector.
using Rules = std::map<std::string, Rule>;
Rules integer_rules();
Rules vector_rules();
Rules memory_rules();

struct Code : Instruction {
    Rule rule = nullptr;
    std::string name;
    std::array<Operand, 4> operands;
    unsigned count = 0;

    /// The access is at base + offset, or at the base if that grows `after`.
    struct Place {
        enum class Growth : std::uint8_t { never, before, after } growth = Growth::never;
        Operand base, offset;
    } place;

    const Operand& operator[](unsigned k) const { return operands[k]; }
    [[nodiscard]] const Operand& last() const { return operands[count - 1]; }

    void run(Machine& machine) const override;
    [[nodiscard]] std::string rule_name() const override { return rule != nullptr ? name : ""; }
};

/// Fills in the operands from Capstone's text, whose structured form differs between its versions.
/// False if one has no rule.
bool parse_operands(Code& code, const std::string& text);

class Cpu : public Machine {
   public:
    /// Of FPCR these matter: FIZ, AH and NEP, the six traps, RMode and FZ.
    explicit Cpu(const Image& image);
    ~Cpu() override;

    std::array<Word, 33> general{};
    std::array<std::array<Word, 2>, 32> vectors{};

    /// A general register or a constant, shifted or extended to `width` bits.
    [[nodiscard]] Word read(const Operand& x, unsigned width) const {
        const Word value = x.type == Operand::Type::constant ? known(x.value & low_bits(width))
                                                             : field(general[x.number], 0, x.width);
        return x.change == Operand::Change::none ? value : changed(value, x, width);
    }
    [[nodiscard]] Word read(const Operand& x) const { return read(x, x.width); }
    void write(const Operand& x, const Word& value) {
        if (x.number != zero_register) general[x.number] = field(value, 0, x.width);
    }

    /// Any operand as a vector. A lane, a general register or a constant fills all its elements.
    [[nodiscard]] Vector vector(const Operand& x, unsigned element_width) const;
    /// Clears what lies above the operand.
    void put(const Operand& x, const Vector& value) {
        vectors[x.number] = {field(value[0], 0, std::min(x.width, 64U)),
                             x.width > 64 ? value[1] : known(0)};
    }
    /// Writes one lane, a scalar or a general register.
    void put_one(const Operand& x, const Word& value);

    [[nodiscard]] Flag holds(const Operand& condition) const;

    [[nodiscard]] u64 top_of_frames() const override {
        return public_value(general[stack_pointer], "the stack pointer");
    }
    Word& result(unsigned k) override { return general.at(k); }
    void return_to_caller() override { leave(general[link_register], general[stack_pointer]); }
    [[nodiscard]] std::vector<std::string> rule_names() const override;

   private:
    static Word changed(const Word& value, const Operand& x, unsigned width);
    std::unique_ptr<Instruction> decode(u64 address) override;
    void begin(u64 return_address, const std::vector<Word>& arguments) override;
    [[nodiscard]] unsigned words_in_vector(unsigned /*k*/) const override { return 2; }

    std::size_t capstone_ = 0;
};

}  // namespace dodeca::binary::arm
