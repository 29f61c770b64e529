// amd64: registers and operands. The rules are in the other x86_*.cpp.
#pragma once

#include <map>

#include "binary/flags.hpp"
#include "binary/machine.hpp"
#include "binary/vector.hpp"

namespace dodeca::binary::x86 {

enum Register : std::uint8_t { rax, rcx, rdx, rbx, rsp, rbp, rsi, rdi, r8, r9, none = 0xff };

struct Operand {
    enum class Type : std::uint8_t { general, vector, mask, memory, constant };

    Type type = Type::constant;
    std::uint8_t number = none;  ///< of the register, or of an address's base
    std::uint8_t index = none, scale = 0;
    std::uint8_t shift = 0;  ///< 8 for ah to dh
    unsigned width = 0;
    u64 value = 0;  ///< the constant, or the displacement

    [[nodiscard]] bool is_memory() const { return type == Type::memory; }
    [[nodiscard]] bool is_register(const Operand& other) const {
        return !is_memory() && type == other.type && number == other.number && shift == other.shift;
    }
};

class Cpu;
struct Code;
using Rule = void (*)(Cpu&, const Code&);
/// By mnemonic. An AVX instruction shares the rule of its name without the "v".
using Rules = std::map<std::string, Rule>;
Rules integer_rules();
Rules arithmetic_rules();
Rules shuffle_rules();

struct Code : Instruction {
    Rule rule = nullptr;
    std::string name;
    /// In Intel's order. A vector instruction's mask and immediate stand apart.
    std::array<Operand, 4> operands;
    unsigned count = 0;

    unsigned immediate = 0, mask = 0;
    unsigned size = 0;           ///< of the widest vector
    unsigned element_width = 0;  ///< of the result, for its mask
    bool has_immediate = false, is_avx = false, zeroes = false, broadcasts = false, repeats = false;

    const Operand& operator[](unsigned k) const { return operands[k]; }
    /// The sources of both "op a, b" and "vop result, a, b".
    [[nodiscard]] const Operand& first() const { return operands[count - 2]; }
    [[nodiscard]] const Operand& second() const { return operands[count - 1]; }

    void run(Machine& machine) const override;
    [[nodiscard]] std::string rule_name() const override { return rule != nullptr ? name : ""; }
};

class Cpu : public Machine {
   public:
    explicit Cpu(const Image& image);

    std::array<Word, 16> general{};
    std::array<Vector, 32> vectors{};
    std::array<Word, 8> masks{};

    [[nodiscard]] Word sum_of(const Operand& address) const;
    [[nodiscard]] u64 address_of(const Operand& x) const {
        const Word& base = x.number != none ? general[x.number] : zero;
        const Word& index = x.index != none ? general[x.index] : zero;
        if (!base.is_known() || !index.is_known()) return memory.address_in(sum_of(x));
        return base.bits + index.bits * x.scale + x.value;
    }

    /// Up to 64 bits.
    [[nodiscard]] Word read(const Operand& x) const {
        switch (x.type) {
            case Operand::Type::general:
                return field(general[x.number], x.shift, x.width);
            case Operand::Type::memory:
                return memory.load(address_of(x), x.width / 8);
            case Operand::Type::vector:
                return vectors[x.number][0];
            case Operand::Type::mask:
                return masks[x.number];
            default:
                return known(x.value);
        }
    }
    void write(const Operand& x, const Word& value) {
        if (x.is_memory()) {
            memory.store(address_of(x), x.width / 8, value);
        } else if (x.width >= 32) {
            general[x.number] = field(value, 0, x.width);
        } else {
            general[x.number] =
                with_field(general[x.number], x.shift, x.width, field(value, 0, x.width));
        }
    }

    /// What it returns for memory holds until the next call.
    const Vector& vector(const Code& code, const Operand& x) {
        return x.type == Operand::Type::vector ? vectors[x.number] : load(code, x);
    }
    /// The same, and quicker.
    const Word* words(const Code& code, const Operand& x) {
        const bool is_whole = x.is_memory() && x.width >= 64 && !code.broadcasts;
        const Word* const found = is_whole ? memory.words_at(address_of(x), x.width / 64) : nullptr;
        return found != nullptr ? found : vector(code, x).data();
    }
    /// The words of the first operand, a register with no mask. Any above them are cleared now.
    std::span<Word> to_be_written(const Code& code) {
        const unsigned count = code[0].width / 64;
        Vector& whole = vectors[code[0].number];
        for (unsigned k = count; code.is_avx && k < 8; ++k) whole[k] = zero;
        return {whole.data(), count};
    }
    /// Writes `size` bits to the first operand, under the mask.
    void put(const Code& code, const Vector& value, unsigned size);
    void put(const Code& code, const Vector& value) { put(code, value, code[0].width); }

    void push(const Word& value);
    Word pop();

    [[nodiscard]] u64 top_of_frames() const override {
        return public_value(general[rsp], "the stack pointer");
    }
    Word& result(unsigned k) override { return general[k == 0 ? rax : rdx]; }
    void return_to_caller() override;
    [[nodiscard]] std::vector<std::string> rule_names() const override;

   private:
    static constexpr Word zero = known(0);

    const Vector& load(const Code& code, const Operand& x);
    void put_some(const Code& code, const Vector& value, unsigned size);
    std::unique_ptr<Instruction> decode(u64 address) override;
    void begin(u64 return_address, const std::vector<Word>& arguments) override;
    [[nodiscard]] unsigned words_in_vector(unsigned k) const override;

    Vector loaded_{};
};

}  // namespace dodeca::binary::x86
