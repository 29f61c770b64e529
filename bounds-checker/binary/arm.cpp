#include "binary/arm.hpp"

#include <capstone/capstone.h>

#include <regex>

namespace dodeca::binary::arm {
namespace {

constexpr cs_arch aarch64 = static_cast<cs_arch>(1);  // Capstone 6 has another name for it.

/// The names of the rules of vectors end so.
constexpr const char* of_vectors = " vector";

const Rules& all_rules() {
    static const Rules rules = [] {
        Rules all = integer_rules();
        all.merge(memory_rules());
        for (const auto& [name, rule] : vector_rules()) all[name + of_vectors] = rule;
        return all;
    }();
    return rules;
}

/// Moves a branch's condition to the operands, and a system register to the name.
void regroup(std::string& name, std::string& operands) {
    static const std::regex system_register(R"(fpcr|fpsr|dit|s3_3_c4_c2_5)");
    static const std::regex without_effect("hint|bti|paciasp|autiasp|dsb|isb");
    if (std::smatch found; name.starts_with("b.")) {
        operands += ", " + name.substr(2);
        name = "b.cond";
    } else if (std::regex_search(operands, found, system_register)) {
        name += found.str().starts_with("fp") ? " " + found.str() : " dit";
        operands = found.prefix().str() + found.suffix().str();
    } else if (name == "prfm" || name == "prfum") {
        name = "prfm";
        operands.replace(0, operands.find(','), "#0");  // Which cache it fills is of no account.
    } else if (std::regex_match(name, without_effect)) {
        name = "nop";  // A signed return address is as good as a plain one.
        operands.clear();
    }
}

constexpr unsigned general_arguments = 9;  // x8 says where a large result goes.
constexpr unsigned vector_arguments = 8;

/// See `Instruction::arguments_read`.
std::uint32_t bits_of(const Operand& x) {
    if (x.type == Operand::Type::general) return x.number < general_arguments ? 1U << x.number : 0;
    if (!x.is_vector()) return 0;
    return (low_bits(x.registers) << x.number & low_bits(vector_arguments)) << general_arguments;
}

std::uint32_t arguments_read_by(const Code& code) {
    static const std::regex reads_first(
        "(st|cmp|cmn|tst|ccm|cb|tbn?z|br|blr|msr|movk|bf|fml|bsl|bit|bif|[su]sra|xtn2).*");
    unsigned results = code.name.starts_with("ldp") ? 2 : 1;
    if (std::regex_match(code.name, reads_first)) results = 0;
    std::uint32_t bits = bits_of(code.place.base) | bits_of(code.place.offset);
    for (unsigned k = results; k < code.count; ++k) bits |= bits_of(code[k]);
    return bits;
}

}  // namespace

Cpu::Cpu(const Image& image) : Machine(image, {.right = 0, .bits = 0x01c09f07}) {
    for (unsigned r = 0; r <= stack_pointer; ++r) {
        registers.push_back(
            {r < link_register ? Register::general : Register::context, {&general[r], 1}});
        for (unsigned v = 0; r + 1 == general_arguments && v < vectors.size(); ++v)
            registers.push_back({Register::vector, vectors[v], v / 8 == 1 ? 1U : 0U});
    }
    registers.push_back({Register::context, {&mode, 1}});
    argument_registers = general_arguments + vector_arguments;
    if (cs_open(aarch64, CS_MODE_LITTLE_ENDIAN, &capstone_) != CS_ERR_OK)
        throw std::runtime_error("this Capstone lacks AArch64");
}

Cpu::~Cpu() { cs_close(&capstone_); }

void Code::run(Machine& machine) const {
    if (rule == nullptr) throw Refusal("no rule covers this instruction");
    rule(static_cast<Cpu&>(machine), *this);
}

std::unique_ptr<Instruction> Cpu::decode(u64 address) {
    auto code = std::make_unique<Code>();
    code->address = address;
    code->length = 4;
    const auto bytes = image.bytes_at(address);
    cs_insn* decoded = nullptr;
    if (cs_disasm(capstone_, bytes.data(), bytes.size(), address, 1, &decoded) != 1) {
        code->text = "bytes that are no instruction";
        return code;
    }
    std::string name = static_cast<const char*>(decoded->mnemonic);
    std::string operands = static_cast<const char*>(decoded->op_str);
    cs_free(decoded, 1);
    code->text = name + " " + operands;
    regroup(name, operands);
    if (!parse_operands(*code, operands)) return code;

    const bool has_place = code->place.base.type == Operand::Type::general;
    if (!has_place && std::ranges::any_of(code->operands, &Operand::is_vector)) name += of_vectors;
    code->name = name;
    code->arguments_read = arguments_read_by(*code);
    if (const auto found = all_rules().find(name); found != all_rules().end())
        code->rule = found->second;
    return code;
}

std::vector<std::string> Cpu::rule_names() const {
    std::vector<std::string> names;
    for (const auto& [name, rule] : all_rules()) names.push_back(name);
    return names;
}

Word Cpu::changed(const Word& value, const Operand& x, unsigned width) {
    const Word amount = known(x.amount);
    switch (x.change) {
        case Operand::Change::lsr:
            return shifted_right(value, amount);
        case Operand::Change::asr:
            return shifted_right_signed(value, amount, width);
        case Operand::Change::ror:
            return funnel(value, value, amount, width);
        case Operand::Change::signed_from:
            return shifted_left(sign_extended(value, x.from_width), amount, width);
        default:
            return shifted_left(field(value, 0, x.from_width), amount, width);
    }
}

Vector Cpu::vector(const Operand& x, unsigned element_width) const {
    Vector v;
    if (x.is_vector()) {
        std::ranges::copy(vectors[x.number], v.begin());
        if (x.lane < 0) return v;
    }
    const Word one = x.is_vector() ? element(v, x.element_width, x.lane) : read(x, 64);
    return generate(128, element_width, [&](unsigned) { return one; });
}

void Cpu::put_one(const Operand& x, const Word& value) {
    if (!x.is_vector()) {
        write(x, value);
    } else if (x.lane < 0) {
        put(x, {value});
    } else {
        Word& word = vectors[x.number].at(x.lane * x.width / 64);
        word = with_field(word, x.lane * x.width % 64, x.width, field(value, 0, x.width));
    }
}

Flag Cpu::holds(const Operand& condition) const {
    const Flags& f = flags;
    const std::array all{f.zero,
                         f.carry,
                         f.negative,
                         f.overflow,
                         !((!f.carry) | f.zero),
                         !f.less(),
                         !(f.less() | f.zero)};
    const Flag even = all.at(condition.number / 2);
    return condition.number % 2 == 0 ? even : !even;
}

void Cpu::begin(u64 return_address, const std::vector<Word>& arguments) {
    general.fill(never_written);
    for (auto& v : vectors) v.fill(never_written);
    flags = {};
    const std::size_t in_registers = std::min<std::size_t>(arguments.size(), 8);
    const std::size_t on_stack = arguments.size() - in_registers;
    const u64 top = Memory::top_of_stack - 8 * (on_stack + on_stack % 2);
    std::copy_n(arguments.begin(), in_registers, general.begin());
    for (std::size_t k = 0; k < on_stack; ++k) memory.store(top + 8 * k, 8, arguments[8 + k]);
    general[link_register] = known(return_address);
    general[stack_pointer] = known(top);
    general[zero_register] = known(0);
}

}  // namespace dodeca::binary::arm
