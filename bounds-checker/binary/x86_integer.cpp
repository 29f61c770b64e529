// The rules for amd64's instructions on general registers. A flag that Intel leaves undefined
// counts as never written.
#include <bit>
#include <functional>

#include "binary/x86.hpp"

namespace dodeca::binary::x86 {
namespace {

using In = const Code&;

Operand general(Register number, unsigned width) {
    return {.type = Operand::Type::general, .number = number, .width = width};
}

// Sums.

Word difference(Cpu& m, const Word& a, const Word& b, Flag borrow, unsigned width) {
    const Word result = m.flags.subtract(a, b, !borrow, width);
    m.flags.carry = !m.flags.carry;
    return result;
}

/// A register less itself depends on nothing but the borrow.
Word difference(Cpu& m, In i, Flag borrow) {
    if (i[0].is_register(i[1])) return difference(m, known(0), known(0), borrow, i[0].width);
    return difference(m, m.read(i[0]), m.read(i[1]), borrow, i[0].width);
}

void add(Cpu& m, In i, Flag carry) {
    m.write(i[0], m.flags.add(m.read(i[0]), m.read(i[1]), carry, i[0].width));
}

/// A sum that takes and sets one flag, and leaves the others.
template <Flag Flags::* Chain>
void add_in_chain(Cpu& m, In i) {
    Flags own;
    m.write(i[0], own.add(m.read(i[0]), m.read(i[1]), m.flags.*Chain, i[0].width));
    m.flags.*Chain = own.carry;
}

template <i64 Step>
void count(Cpu& m, In i) {
    const Flag carry = m.flags.carry;
    m.write(i[0],
            m.flags.add(m.read(i[0]), known(Step & low_bits(i[0].width)), Flag::clear, i[0].width));
    m.flags.carry = carry;
}

// Products.

struct Product {
    Word low, high;
};

Product product(const Word& a, const Word& b, unsigned width, bool is_signed) {
    const Word x = is_signed ? sign_extended(a, width) : a;
    const Word y = is_signed ? sign_extended(b, width) : b;
    const Word low = x * y;
    return {field(low, 0, width),
            width >= 64 ? high_product(x, y, is_signed) : field(low, width, width)};
}

template <bool IsSigned>
void multiply(Cpu& m, In i) {
    const unsigned width = i[0].width;
    if (width < 32) throw Refusal("no rule covers so short a product");
    const Operand a = i.count == 1 ? general(rax, width) : i.first();
    const auto [low, high] = product(m.read(a), m.read(i.second()), width, IsSigned);
    const Flag spills =
        has_any(IsSigned ? high - shifted_right_signed(low, known(63), width) : high);
    m.flags = {.carry = spills, .overflow = spills};
    m.write(i.count == 1 ? a : i[0], low);
    if (i.count == 1) m.write(general(rdx, width), high);
}

void multiply_without_flags(Cpu& m, In i) {
    const auto [low, high] =
        product(m.read(general(rdx, i[0].width)), m.read(i[2]), i[0].width, false);
    m.write(i[1], low);
    m.write(i[0], high);
}

void divide(Cpu& m, In i) {
    const unsigned width = i[0].width;
    if (width < 32) throw Refusal("no rule covers so short a division");
    const auto value = [&](const Operand& x) { return public_value(m.read(x), "a division"); };
    const u64 divisor = value(i[0]);
    const unsigned __int128 high = value(general(rdx, width));
    const auto dividend = high << width | value(general(rax, width));
    if (high >= divisor) throw Refusal("a division overflows");
    m.write(general(rax, width), known(static_cast<u64>(dividend / divisor)));
    m.write(general(rdx, width), known(static_cast<u64>(dividend % divisor)));
    m.flags = {};
}

// Bits.

template <class Operator>
Word logic(Cpu& m, In i) {
    const bool is_same = i[0].is_register(i[1]);
    Word result = is_same && std::is_same_v<Operator, std::bit_xor<>> ? known(0) : m.read(i[0]);
    if (!is_same) result = Operator{}(result, m.read(i[1]));
    m.flags = Flags::of_logic(result, i[0].width);
    return result;
}

enum class Shift : std::uint8_t {
    left,
    right,
    right_signed,
    round_left,
    round_right,
    double_left,
    double_right
};

Word shifted(Shift kind, const Word& x, const Word& other, const Word& count, unsigned width) {
    const auto rest = [&] { return (known(width) - count) & known(width - 1); };
    switch (kind) {
        case Shift::left:
            return shifted_left(x, count, width);
        case Shift::right:
            return shifted_right(x, count);
        case Shift::right_signed:
            return shifted_right_signed(x, count, width);
        case Shift::round_left:
            return funnel(x, x, rest(), width);
        case Shift::round_right:
            return funnel(x, x, count & known(width - 1), width);
        case Shift::double_left:
            return funnel(x, other, rest(), width);
        default:
            return funnel(other, x, count, width);
    }
}

Word count_of(const Cpu& m, In i) { return m.read(i.second()) & known(i[0].width == 64 ? 63 : 31); }

template <Shift Kind>
void shift(Cpu& m, In i) {
    const unsigned width = i[0].width;
    const Word x = m.read(i[0]);
    const Word count = count_of(m, i);
    if (count.is_known() && count.bits == 0) {
        m.write(i[0], x);
        return;
    }
    const Word result = shifted(Kind, x, m.read(i.first()), count, width);
    m.write(i[0], result);
    Flags flags;
    if (count.is_known() && count.bits < width) {
        constexpr bool goes_left =
            Kind == Shift::left || Kind == Shift::round_left || Kind == Shift::double_left;
        constexpr bool goes_round = Kind == Shift::round_left || Kind == Shift::round_right;
        flags = goes_round ? m.flags : Flags::of_logic(result, width);
        flags.carry = has_any(x, u64{1} << (goes_left ? width - count.bits : count.bits - 1));
        flags.overflow = Flag::unwritten;
    }
    m.flags = flags;
}

template <Shift Kind>
void shift_without_flags(Cpu& m, In i) {
    const Word x = m.read(i[1]);
    m.write(i[0], shifted(Kind, x, x, count_of(m, i), i[0].width));
}

/// Tests one bit, and then changes it by the operator, if any.
template <class Operator = void, bool Inverted = false>
void test_bit(Cpu& m, In i) {
    if (i[0].is_memory() && i[1].type == Operand::Type::general)
        throw Refusal("no rule covers a string of bits");
    const Word x = m.read(i[0]);
    const Word bit = shifted_left(known(1), m.read(i[1]) & known(i[0].width - 1));
    m.flags = {.carry = has_any(x & bit), .zero = m.flags.zero};
    if constexpr (!std::is_void_v<Operator>) m.write(i[0], Operator{}(x, Inverted ? ~bit : bit));
}

/// bsf and bsr. For 0 they leave the result as it was.
template <bool Highest>
void find_bit(Cpu& m, In i) {
    const Word x = m.read(i[1]);
    const Flag is_zero = !has_any(x);
    const Word place = any_function(x, x, [](u64 bits, u64) -> u64 {
        return Highest ? std::bit_width(bits) - 1 : std::countr_zero(bits);
    });
    if (i[0].width < 32) throw Refusal("no rule covers so short a search");
    Word& whole = m.general[i[0].number];
    whole = select(is_zero, whole, field(place, 0, 6));
    m.flags = {.zero = is_zero};
}

void count_trailing_zeros(Cpu& m, In i) {
    const Word x = m.read(i[1]);
    const Word count = any_function(x, known(i[0].width), [](u64 bits, u64 width) {
        return std::min<u64>(std::countr_zero(bits), width);
    });
    m.write(i[0], count);
    m.flags = {.carry = !has_any(x), .zero = !has_any(count)};
}

template <unsigned Width>
void widen_rax(Cpu& m, In /*i*/) {
    m.write(general(rax, Width), sign_extended(m.read(general(rax, Width / 2)), Width / 2));
}

template <unsigned Width>
void spread_sign(Cpu& m, In /*i*/) {
    m.write(general(rdx, Width),
            shifted_right_signed(m.read(general(rax, Width)), known(63), Width));
}

// Strings. The ABI keeps the direction flag clear.

template <unsigned Bytes, bool Copies>
void string(Cpu& m, In i) {
    const u64 bytes = Bytes * (i.repeats ? public_value(m.general[rcx], "a length") : 1);
    const u64 to = m.memory.address_in(m.general[rdi]);
    if constexpr (Copies) {
        const u64 from = m.memory.address_in(m.general[rsi]);
        if (to > from && to - from < bytes) throw Refusal("no rule covers a copy into itself");
        m.memory.copy(to, from, bytes);
        m.general[rsi] = m.general[rsi] + known(bytes);
    } else {
        const Word item = field(m.general[rax], 0, 8 * Bytes);
        m.memory.fill(to, generate(64, 8 * Bytes, [&](unsigned) { return item; })[0], bytes);
    }
    m.general[rdi] = m.general[rdi] + known(bytes);
    if (i.repeats) m.general[rcx] = known(0);
}

// Conditions.

enum class Test : std::uint8_t { o, b, z, be, s, l, le };

template <Test T, bool Holds>
Flag condition(const Flags& f) {
    const std::array all{f.overflow, f.carry,  f.zero,           f.carry | f.zero,
                         f.negative, f.less(), f.less() | f.zero};
    return Holds ? all[static_cast<int>(T)] : !all[static_cast<int>(T)];
}

template <Test T, bool Holds = true>
void add_condition(Rules& rules, const std::string& name) {
    rules["j" + name] = [](Cpu& m, In i) {
        if (public_value(word_of(condition<T, Holds>(m.flags)), "a branch") != 0)
            m.jump(i[0].value);
    };
    rules["set" + name] = [](Cpu& m, In i) {
        m.write(i[0], word_of(condition<T, Holds>(m.flags)));
    };
    rules["cmov" + name] = [](Cpu& m, In i) {
        m.write(i[0], select(condition<T, Holds>(m.flags), m.read(i[1]), m.read(i[0])));
    };
    if constexpr (Holds) add_condition<T, false>(rules, "n" + name);
}

void call(Cpu& m, In i) {
    const u64 target = public_value(m.read(i[0]), "the target of a call");
    m.push(known(i.address + i.length));
    m.enter(target);
}

/// The CPU has every feature, so that each backend can be asked for.
void describe_cpu(Cpu& m, In i) {
    m.ask_system();
    for (const Register r : {rax, rdx}) m.general[r] = known(low_bits(32));
    if (i.name == "cpuid") m.general[rbx] = m.general[rcx] = m.general[rax];
}

/// Of MXCSR. Whether an operation was inexact depends on its operands.
constexpr u64 status_flags = 0x3f;

void move(Cpu& m, In i) { m.write(i[0], m.read(i[1])); }
void move_signed(Cpu& m, In i) { m.write(i[0], sign_extended(m.read(i[1]), i[1].width)); }
void nothing(Cpu& /*m*/, In /*i*/) {}

}  // namespace

Rules integer_rules() {
    Rules rules{
        {"nop", nothing},
        {"endbr64", nothing},
        {"prefetcht0", [](Cpu& m, In i) { static_cast<void>(m.address_of(i[0])); }},
        {"mov", move},
        {"movzx", move},
        {"movsx", move_signed},
        {"movsxd", move_signed},
        {"lea", [](Cpu& m, In i) { m.write(i[0], m.sum_of(i[1])); }},
        {"xchg",
         [](Cpu& m, In i) {
             const Word first = m.read(i[0]);
             move(m, i);
             m.write(i[1], first);
         }},
        {"cwde", widen_rax<32>},
        {"cdqe", widen_rax<64>},
        {"cdq", spread_sign<32>},
        {"cqo", spread_sign<64>},
        {"stosb string", string<1, false>},
        {"stosd string", string<4, false>},
        {"stosq string", string<8, false>},
        {"movsb string", string<1, true>},
        {"movsd string", string<4, true>},
        {"movsq string", string<8, true>},

        {"add", [](Cpu& m, In i) { add(m, i, Flag::clear); }},
        {"adc", [](Cpu& m, In i) { add(m, i, m.flags.carry); }},
        {"adcx", add_in_chain<&Flags::carry>},
        {"adox", add_in_chain<&Flags::overflow>},
        {"inc", count<1>},
        {"dec", count<-1>},
        {"sub", [](Cpu& m, In i) { m.write(i[0], difference(m, i, Flag::clear)); }},
        {"sbb", [](Cpu& m, In i) { m.write(i[0], difference(m, i, m.flags.carry)); }},
        {"cmp", [](Cpu& m, In i) { difference(m, i, Flag::clear); }},
        {"neg",
         [](Cpu& m, In i) {
             m.write(i[0], difference(m, known(0), m.read(i[0]), Flag::clear, i[0].width));
         }},
        {"mul", multiply<false>},
        {"imul", multiply<true>},
        {"mulx", multiply_without_flags},
        {"div", divide},

        {"and", [](Cpu& m, In i) { m.write(i[0], logic<std::bit_and<>>(m, i)); }},
        {"or", [](Cpu& m, In i) { m.write(i[0], logic<std::bit_or<>>(m, i)); }},
        {"xor", [](Cpu& m, In i) { m.write(i[0], logic<std::bit_xor<>>(m, i)); }},
        {"test", [](Cpu& m, In i) { logic<std::bit_and<>>(m, i); }},
        {"not", [](Cpu& m, In i) { m.write(i[0], ~m.read(i[0])); }},
        {"andn",
         [](Cpu& m, In i) {
             const Word result = ~m.read(i[1]) & m.read(i[2]);
             m.flags = Flags::of_logic(result, i[0].width);
             m.write(i[0], result);
         }},
        {"shl", shift<Shift::left>},
        {"shr", shift<Shift::right>},
        {"sar", shift<Shift::right_signed>},
        {"rol", shift<Shift::round_left>},
        {"ror", shift<Shift::round_right>},
        {"shld", shift<Shift::double_left>},
        {"shrd", shift<Shift::double_right>},
        {"shlx", shift_without_flags<Shift::left>},
        {"shrx", shift_without_flags<Shift::right>},
        {"sarx", shift_without_flags<Shift::right_signed>},
        {"rorx", shift_without_flags<Shift::round_right>},
        {"bswap", [](Cpu& m, In i) { m.write(i[0], reversed_bytes(m.read(i[0]), i[0].width)); }},
        {"bt", test_bit<>},
        {"bts", test_bit<std::bit_or<>>},
        {"btr", test_bit<std::bit_and<>, true>},
        {"btc", test_bit<std::bit_xor<>>},
        {"bsf", find_bit<false>},
        {"bsr", find_bit<true>},
        {"tzcnt", count_trailing_zeros},

        {"push", [](Cpu& m, In i) { m.push(m.read(i[0])); }},
        {"pop", [](Cpu& m, In i) { m.write(i[0], m.pop()); }},
        {"leave",
         [](Cpu& m, In) {
             m.general[rsp] = m.general[rbp];
             m.general[rbp] = m.pop();
         }},
        {"jmp", [](Cpu& m, In i) { m.jump(public_value(m.read(i[0]), "the target of a jump")); }},
        {"call", call},
        {"ret", [](Cpu& m, In) { m.return_to_caller(); }},
        {"cpuid", describe_cpu},
        {"xgetbv", describe_cpu},
        {"stmxcsr", [](Cpu& m, In i) { m.write(i[0], m.mode | between(0, status_flags)); }},
        {"ldmxcsr", [](Cpu& m, In i) { m.mode = m.read(i[0]) & known(~status_flags); }},
    };
    add_condition<Test::o>(rules, "o");
    add_condition<Test::b>(rules, "b");
    add_condition<Test::z>(rules, "z");
    add_condition<Test::be>(rules, "be");
    add_condition<Test::s>(rules, "s");
    add_condition<Test::l>(rules, "l");
    add_condition<Test::le>(rules, "le");
    return rules;
}

}  // namespace dodeca::binary::x86
