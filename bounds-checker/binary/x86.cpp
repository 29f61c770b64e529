#include "binary/x86.hpp"

#include <Zydis/Zydis.h>

#include <algorithm>
#include <optional>

#include "dispatch/cpu.hpp"

namespace dodeca::binary::x86 {
namespace {

using Type = Operand::Type;

constexpr std::array general_arguments{rdi, rsi, rdx, rcx, r8, r9};
constexpr unsigned vector_arguments = 8;

const Rules& all_rules() {
    static const Rules rules = [] {
        Rules all = integer_rules();
        all.merge(arithmetic_rules());
        all.merge(shuffle_rules());
        return all;
    }();
    return rules;
}

std::optional<Operand> register_operand(ZydisRegister name) {
    Operand x{.number = static_cast<std::uint8_t>(ZydisRegisterGetId(name)),
              .width = ZydisRegisterGetWidth(ZYDIS_MACHINE_MODE_LONG_64, name)};
    switch (ZydisRegisterGetClass(name)) {
        case ZYDIS_REGCLASS_GPR8:
            x.shift = name >= ZYDIS_REGISTER_AH && name <= ZYDIS_REGISTER_BH ? 8 : 0;
            x.number = ZydisRegisterGetId(
                ZydisRegisterGetLargestEnclosing(ZYDIS_MACHINE_MODE_LONG_64, name));
            [[fallthrough]];
        case ZYDIS_REGCLASS_GPR16:
        case ZYDIS_REGCLASS_GPR32:
        case ZYDIS_REGCLASS_GPR64:
            x.type = Type::general;
            return x;
        case ZYDIS_REGCLASS_XMM:
        case ZYDIS_REGCLASS_YMM:
        case ZYDIS_REGCLASS_ZMM:
            x.type = Type::vector;
            return x;
        case ZYDIS_REGCLASS_MASK:
            x.type = Type::mask;
            return x;
        default:
            return {};
    }
}

std::optional<Operand> memory_operand(const ZydisDecodedOperand& source, u64 next_address) {
    const auto& place = source.mem;
    if (place.segment == ZYDIS_REGISTER_FS || place.segment == ZYDIS_REGISTER_GS) {
        constexpr i64 stack_protector = 0x28;  // Any constant will do for its value.
        if (place.base != ZYDIS_REGISTER_NONE || place.disp.value != stack_protector) return {};
        return Operand{.width = source.size, .value = 0x5a5a5a00};
    }
    Operand x{.type = Type::memory,
              .scale = place.scale,
              .width = source.size,
              .value = static_cast<u64>(place.disp.value)};
    if (place.base == ZYDIS_REGISTER_RIP) {
        x.value += next_address;
    } else if (place.base != ZYDIS_REGISTER_NONE) {
        x.number = ZydisRegisterGetId(place.base);
    }
    if (place.index != ZYDIS_REGISTER_NONE) x.index = ZydisRegisterGetId(place.index);
    return x;
}

std::optional<Operand> operand_of(const ZydisDecodedOperand& source,
                                  const ZydisDecodedInstruction& whole, u64 next_address) {
    if (source.type == ZYDIS_OPERAND_TYPE_REGISTER) return register_operand(source.reg.value);
    if (source.type == ZYDIS_OPERAND_TYPE_MEMORY && whole.address_width == 64)
        return memory_operand(source, next_address);
    if (source.type != ZYDIS_OPERAND_TYPE_IMMEDIATE) return {};
    const u64 value = source.imm.value.u + (source.imm.is_relative != 0 ? next_address : 0);
    return Operand{.width = whole.operand_width, .value = value & low_bits(whole.operand_width)};
}

/// False if an operand has no rule.
bool take_operands(Code& code, const ZydisDisassembledInstruction& decoded) {
    for (const ZydisDecodedOperand& source :
         std::span(decoded.operands).first(decoded.info.operand_count_visible)) {
        const auto x = operand_of(source, decoded.info, code.address + code.length);
        if (!x) return false;
        if (source.encoding == ZYDIS_OPERAND_ENCODING_MASK) {
            code.mask = x->number;
        } else if (source.type == ZYDIS_OPERAND_TYPE_IMMEDIATE && code.size != 0) {
            code.immediate = x->value & 0xffU;
            code.has_immediate = true;
        } else {
            if (x->type == Type::vector) code.size = std::max(code.size, x->width);
            code.operands.at(code.count++) = *x;
        }
    }
    return true;
}

/// See `Instruction::arguments_read`.
std::uint32_t bit_of(ZydisRegister name) {
    const auto x = register_operand(name);
    if (x && x->type == Type::vector && x->number < vector_arguments)
        return 1U << (general_arguments.size() + x->number);
    if (!x || x->type != Type::general) return 0;
    const auto* const found = std::ranges::find(general_arguments, x->number);
    return found != general_arguments.end() ? 1U << (found - general_arguments.begin()) : 0;
}

std::uint32_t arguments_read_by(const Code& code, const ZydisDisassembledInstruction& decoded) {
    const bool is_constant = code.count >= 2 && code.first().is_register(code.second()) &&
                             (code.name.find("xor") != std::string::npos || code.name == "sbb" ||
                              code.name.starts_with("pcmpeq"));
    if (is_constant || code.name == "nop") return 0;
    const bool merges = code.name.ends_with("si2sd");  // With a half that nobody wants.
    std::uint32_t bits = 0;
    for (const auto& x : std::span(decoded.operands).first(decoded.info.operand_count)) {
        if (x.type == ZYDIS_OPERAND_TYPE_MEMORY) bits |= bit_of(x.mem.base) | bit_of(x.mem.index);
        if (x.type == ZYDIS_OPERAND_TYPE_REGISTER && x.actions != ZYDIS_OPERAND_ACTION_WRITE)
            bits |= bit_of(x.reg.value);
    }
    return merges ? bits & low_bits(general_arguments.size()) : bits;
}

}  // namespace

Cpu::Cpu(const Image& image) : Machine(image, {.right = 0x1f80, .bits = 0xffc0}) {
    using Kind = Machine::Register::Kind;
    for (const unsigned r : general_arguments)
        registers.push_back({Kind::general, {&general[r], 1}});
    for (Vector& v : vectors) registers.push_back({Kind::vector, v});
    for (Word& mask : masks) registers.push_back({Kind::vector, {&mask, 1}});
    for (unsigned r = 0; r < general.size(); ++r) {
        if (std::ranges::count(general_arguments, r) == 0)
            registers.push_back({r == rsp ? Kind::context : Kind::general, {&general[r], 1}});
    }
    registers.push_back({Kind::context, {&mode, 1}});
    argument_registers = general_arguments.size() + vector_arguments;
}

unsigned Cpu::words_in_vector(unsigned k) const {
    if ((system.features & api::more_vectors) != 0) return k < vectors.size() ? 8 : 1;
    if (k >= 16) return 0;
    return (system.features & api::wider_vectors) != 0 ? 4 : 2;
}

void Code::run(Machine& machine) const {
    if (rule == nullptr) throw Refusal("no rule covers this instruction");
    rule(static_cast<Cpu&>(machine), *this);
}

std::unique_ptr<Instruction> Cpu::decode(u64 address) {
    auto code = std::make_unique<Code>();
    code->address = address;
    const auto bytes = image.bytes_at(address);
    ZydisDisassembledInstruction decoded;
    if (!ZYAN_SUCCESS(ZydisDisassembleIntel(ZYDIS_MACHINE_MODE_LONG_64, address, bytes.data(),
                                            bytes.size(), &decoded))) {
        code->length = 1;
        code->text = "bytes that are no instruction";
        return code;
    }
    const ZydisDecodedInstruction& info = decoded.info;
    code->length = info.length;
    code->text = static_cast<const char*>(decoded.text);
    code->name = ZydisMnemonicGetString(info.mnemonic);
    code->is_avx = info.encoding != ZYDIS_INSTRUCTION_ENCODING_LEGACY;
    if (code->is_avx && code->name.starts_with('v')) code->name.erase(0, 1);
    code->repeats = (info.attributes & ZYDIS_ATTRIB_HAS_REP) != 0;
    code->zeroes = info.avx.mask.mode == ZYDIS_MASK_MODE_ZEROING ||
                   info.avx.mask.mode == ZYDIS_MASK_MODE_CONTROL_ZEROING;
    code->broadcasts = info.avx.broadcast.mode != ZYDIS_BROADCAST_MODE_INVALID &&
                       info.avx.broadcast.is_static == 0;
    code->element_width = decoded.operands[0].element_size;

    const bool is_plain =
        info.avx.rounding.mode == ZYDIS_ROUNDING_MODE_INVALID && info.avx.has_sae == 0;
    const bool is_string = info.meta.category == ZYDIS_CATEGORY_STRINGOP;
    if (is_string) code->name += " string";
    const auto found = all_rules().find(code->name);
    if (found != all_rules().end() && is_plain &&
        (code->name == "nop" || take_operands(*code, decoded))) {
        code->rule = found->second;
        code->arguments_read = arguments_read_by(*code, decoded);
    }
    return code;
}

std::vector<std::string> Cpu::rule_names() const {
    std::vector<std::string> names;
    for (const auto& [name, rule] : all_rules()) names.push_back(name);
    return names;
}

Word Cpu::sum_of(const Operand& address) const {
    Word sum = known(address.value);
    if (address.number != none) sum = sum + general[address.number];
    if (address.index != none) sum = sum + general[address.index] * known(address.scale);
    return sum;
}

const Vector& Cpu::load(const Code& code, const Operand& x) {
    if (code.broadcasts) {
        const Word value = read(x);
        loaded_ = generate(512, x.width, [&](unsigned) { return value; });
    } else if (x.width <= 64) {
        loaded_[0] = read(x);
    } else {
        memory.load_words(address_of(x), loaded_.data(), x.width / 64);
    }
    return loaded_;
}

void Cpu::put_some(const Code& code, const Vector& value, unsigned size) {
    const Operand& out = code[0];
    const unsigned width = code.element_width;
    if (width > 64) throw Refusal("no rule covers this mask");
    for (unsigned k = 0; k < size / width; ++k) {
        const Flag is_taken = has_any(masks[code.mask], u64{1} << k);
        if (!out.is_memory()) {
            Vector& whole = vectors[out.number];
            const Word old = code.zeroes ? zero : element(whole, width, k);
            set_element(whole, width, k, select(is_taken, element(value, width, k), old));
        } else if (public_value(word_of(is_taken), "an address") != 0) {
            memory.store(address_of(out) + k * width / 8, width / 8, element(value, width, k));
        }
    }
}

void Cpu::put(const Code& code, const Vector& value, unsigned size) {
    const Operand& out = code[0];
    if (code.mask != 0) {
        put_some(code, value, size);
    } else if (!out.is_memory()) {
        for (unsigned k = 0; k < size / 64; ++k) vectors[out.number][k] = value[k];
    } else if (size < 64) {
        write(out, value[0]);
    } else {
        memory.store_words(address_of(out), value.data(), size / 64);
    }
    if (code.is_avx && !out.is_memory()) {
        for (unsigned k = size / 64; k < 8; ++k) vectors[out.number][k] = zero;
    }
}

void Cpu::push(const Word& value) {
    const u64 address = public_value(general[rsp], "the stack pointer") - 8;
    memory.store(address, 8, value);
    general[rsp] = known(address);
}

Word Cpu::pop() {
    const u64 address = public_value(general[rsp], "the stack pointer");
    general[rsp] = known(address + 8);
    return memory.load(address, 8);
}

void Cpu::return_to_caller() {
    const Word address = pop();
    leave(address, general[rsp]);
}

void Cpu::begin(u64 return_address, const std::vector<Word>& arguments) {
    general.fill(never_written);
    masks.fill(never_written);
    for (Vector& v : vectors) v.fill(never_written);
    flags = {};
    const std::size_t on_stack =
        std::max(arguments.size(), general_arguments.size()) - general_arguments.size();
    general[rsp] = known(Memory::top_of_stack - 8 * (on_stack % 2));
    for (std::size_t k = arguments.size(); k-- > 0;) {
        if (k < general_arguments.size()) {
            general[general_arguments.at(k)] = arguments[k];
        } else {
            push(arguments[k]);
        }
    }
    push(known(return_address));
}

}  // namespace dodeca::binary::x86
