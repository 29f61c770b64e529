// The rules for AArch64's instructions on general registers.
#include <bit>
#include <functional>

#include "binary/arm.hpp"

namespace dodeca::binary::arm {
namespace {

using In = const Code&;

Word source(const Cpu& m, In i, unsigned k) { return m.read(i[k], i[0].width); }
Word inverted(const Word& x, In i) { return x ^ known(low_bits(i[0].width)); }

// Sums.

enum Traits : std::uint8_t {
    plain = 0,
    subtracts = 1,
    takes_carry = 2,
    sets_flags = 4,
    negates = 8,
    compares = 16
};

template <unsigned Of>
void sum(Cpu& m, In i) {
    const Word a = (Of & negates) != 0 ? known(0) : source(m, i, i.count - 2);
    const Word b = source(m, i, i.count - 1);
    const Flag carry = (Of & takes_carry) != 0 ? m.flags.carry : flag_of((Of & subtracts) != 0);
    Flags own;
    Flags& flags = (Of & sets_flags) != 0 ? m.flags : own;
    const Word result = (Of & subtracts) != 0 ? flags.subtract(a, b, carry, i[0].width)
                                              : flags.add(a, b, carry, i[0].width);
    if constexpr ((Of & compares) == 0) m.write(i[0], result);
}

template <bool Subtracts>
void compare_if(Cpu& m, In i) {
    const Flag condition = m.holds(i[3]);
    Flags f;
    if constexpr (Subtracts) {
        f.subtract(source(m, i, 0), source(m, i, 1), Flag::set, i[0].width);
    } else {
        f.add(source(m, i, 0), source(m, i, 1), Flag::clear, i[0].width);
    }
    const auto either = [&](Flag computed, unsigned bit) {
        return has_any(select(condition, word_of(computed), known(i[2].value >> bit & 1U)));
    };
    m.flags = {either(f.carry, 1), either(f.zero, 2), either(f.negative, 3), either(f.overflow, 0)};
}

// Products.

/// The third source, if there is one, ± the product of the first two.
template <class Operator, bool IsSigned = false>
void multiply(Cpu& m, In i) {
    const auto factor = [&](unsigned k) {
        return IsSigned ? sign_extended(m.read(i[k]), 32) : m.read(i[k]);
    };
    m.write(i[0], Operator{}(i.count == 4 ? m.read(i[3]) : known(0), factor(1) * factor(2)));
}

void divide(Cpu& m, In i) {
    const u64 dividend = public_value(m.read(i[1]), "a division");
    const u64 divisor = public_value(m.read(i[2]), "a division");
    m.write(i[0], known(divisor != 0 ? dividend / divisor : 0));
}

// Bits.

template <class Operator, bool Inverts = false, unsigned Of = plain>
void logic(Cpu& m, In i) {
    const Word b = source(m, i, i.count - 1);
    const Word result = Operator{}(source(m, i, i.count - 2), Inverts ? inverted(b, i) : b);
    if constexpr ((Of & sets_flags) != 0) m.flags = Flags::of_logic(result, i[0].width);
    if constexpr ((Of & compares) == 0) m.write(i[0], result);
}

Word count_of(const Cpu& m, In i) { return m.read(i.last()) & known(i[0].width - 1); }

template <unsigned Width, bool IsSigned>
void extend(Cpu& m, In i) {
    const Word part = field(m.read(i[1]), 0, Width);
    m.write(i[0], IsSigned ? sign_extended(part, Width) : part);
}

template <bool IsSigned>
void extract_field(Cpu& m, In i) {
    const Word part = field(m.read(i[1]), i[2].value, i[3].value);
    m.write(i[0], IsSigned ? sign_extended(part, i[3].value) : part);
}

template <bool IsSigned>
void place_field(Cpu& m, In i) {
    const Word part = field(m.read(i[1]), 0, i[3].value);
    m.write(i[0], shifted_left(IsSigned ? sign_extended(part, i[3].value) : part, m.read(i[2])));
}

/// Takes the field from the bottom to the place that is named, or from there to the bottom.
template <bool ToBottom>
void insert_field(Cpu& m, In i) {
    const Word part = field(m.read(i[1]), ToBottom ? i[2].value : 0, i[3].value);
    m.write(i[0], with_field(m.read(i[0]), ToBottom ? 0 : i[2].value, i[3].value, part));
}

void count_leading_zeros(Cpu& m, In i) {
    m.write(i[0], any_function(m.read(i[1]), known(i[0].width),
                               [](u64 bits, u64 width) { return width - std::bit_width(bits); }));
}

void reverse_bits(Cpu& m, In i) {
    m.write(i[0], routed(m.read(i[1]), known(i[0].width), [](u64 bits, u64 width) {
                u64 reversed = 0;
                for (unsigned k = 0; k < width; ++k) reversed = reversed << 1U | (bits >> k & 1U);
                return reversed;
            }));
}

// Conditions.

Word same(const Word& x) { return x; }
Word next(const Word& x) { return x + known(1); }
Word opposite(const Word& x) { return known(0) - x; }
Word complement(const Word& x) { return ~x; }

/// The first source if the condition holds, and else F of the second.
template <Word (*F)(const Word&)>
void choose(Cpu& m, In i) {
    m.write(i[0], select(m.holds(i[3]), m.read(i[1]), F(m.read(i[2]))));
}

/// F of the source, or of zero, if the condition holds; and else that itself.
template <Word (*F)(const Word&)>
void change_if(Cpu& m, In i) {
    const Word x = i.count == 3 ? m.read(i[1]) : known(0);
    m.write(i[0], select(m.holds(i.last()), F(x), x));
}

void branch_if(Cpu& m, Flag condition, const Operand& target) {
    if (public_value(word_of(condition), "a branch") != 0) m.jump(target.value);
}

void call(Cpu& m, In i) {
    const u64 target = public_value(m.read(i[0]), "the target of a call");
    m.general[link_register] = known(i.address + 4);
    m.enter(target);
}

void jump(Cpu& m, In i) { m.jump(public_value(m.read(i[0]), "the target of a jump")); }
void move(Cpu& m, In i) { m.write(i[0], source(m, i, 1)); }
void move_inverted(Cpu& m, In i) { m.write(i[0], ~source(m, i, 1)); }
void nothing(Cpu& /*m*/, In /*i*/) {}

}  // namespace

Rules integer_rules() {
    return {
        {"nop", nothing},
        {"mov", move},
        {"movz", move},
        {"adr", move},
        {"adrp", move},
        {"movn", move_inverted},
        {"mvn", move_inverted},
        {"movk",
         [](Cpu& m, In i) {
             m.write(i[0], with_field(m.read(i[0]), i[1].amount, 16, known(i[1].value)));
         }},

        {"add", sum<plain>},
        {"adds", sum<sets_flags>},
        {"adc", sum<takes_carry>},
        {"adcs", sum < takes_carry | sets_flags > },
        {"cmn", sum < sets_flags | compares > },
        {"sub", sum<subtracts>},
        {"subs", sum < subtracts | sets_flags > },
        {"sbc", sum < subtracts | takes_carry > },
        {"sbcs", sum < subtracts | takes_carry | sets_flags > },
        {"cmp", sum < subtracts | sets_flags | compares > },
        {"neg", sum < subtracts | negates > },
        {"negs", sum < subtracts | negates | sets_flags > },
        {"ngc", sum < subtracts | negates | takes_carry > },
        {"ngcs", sum < subtracts | negates | takes_carry | sets_flags > },
        {"ccmp", compare_if<true>},
        {"ccmn", compare_if<false>},

        {"mul", multiply<std::plus<>>},
        {"madd", multiply<std::plus<>>},
        {"umull", multiply<std::plus<>>},
        {"umaddl", multiply<std::plus<>>},
        {"smull", multiply<std::plus<>, true>},
        {"smaddl", multiply<std::plus<>, true>},
        {"mneg", multiply<std::minus<>>},
        {"msub", multiply<std::minus<>>},
        {"umsubl", multiply<std::minus<>>},
        {"smsubl", multiply<std::minus<>, true>},
        {"umulh",
         [](Cpu& m, In i) { m.write(i[0], high_product(m.read(i[1]), m.read(i[2]), false)); }},
        {"smulh",
         [](Cpu& m, In i) { m.write(i[0], high_product(m.read(i[1]), m.read(i[2]), true)); }},
        {"udiv", divide},

        {"and", logic<std::bit_and<>>},
        {"ands", logic<std::bit_and<>, false, sets_flags>},
        {"tst", logic < std::bit_and<>, false, sets_flags | compares > },
        {"bic", logic<std::bit_and<>, true>},
        {"bics", logic<std::bit_and<>, true, sets_flags>},
        {"orr", logic<std::bit_or<>>},
        {"orn", logic<std::bit_or<>, true>},
        {"eor", logic<std::bit_xor<>>},
        {"eon", logic<std::bit_xor<>, true>},
        {"lsl",
         [](Cpu& m, In i) {
             m.write(i[0], shifted_left(m.read(i[1]), count_of(m, i), i[0].width));
         }},
        {"lsr", [](Cpu& m, In i) { m.write(i[0], shifted_right(m.read(i[1]), count_of(m, i))); }},
        {"asr",
         [](Cpu& m, In i) {
             m.write(i[0], shifted_right_signed(m.read(i[1]), count_of(m, i), i[0].width));
         }},
        {"ror",
         [](Cpu& m, In i) {
             m.write(i[0], funnel(m.read(i[1]), m.read(i[1]), count_of(m, i), i[0].width));
         }},
        {"extr",
         [](Cpu& m, In i) {
             m.write(i[0], funnel(m.read(i[1]), m.read(i[2]), count_of(m, i), i[0].width));
         }},
        {"uxtb", extend<8, false>},
        {"uxth", extend<16, false>},
        {"sxtb", extend<8, true>},
        {"sxth", extend<16, true>},
        {"sxtw", extend<32, true>},
        {"ubfx", extract_field<false>},
        {"sbfx", extract_field<true>},
        {"ubfiz", place_field<false>},
        {"sbfiz", place_field<true>},
        {"bfi", insert_field<false>},
        {"bfxil", insert_field<true>},
        {"rev", [](Cpu& m, In i) { m.write(i[0], reversed_bytes(m.read(i[1]), i[0].width)); }},
        {"rbit", reverse_bits},
        {"clz", count_leading_zeros},

        {"csel", choose<same>},
        {"csinc", choose<next>},
        {"csinv", choose<complement>},
        {"csneg", choose<opposite>},
        {"cset", change_if<next>},
        {"cinc", change_if<next>},
        {"csetm", change_if<complement>},
        {"cinv", change_if<complement>},
        {"cneg", change_if<opposite>},

        {"b", jump},
        {"br", jump},
        {"bl", call},
        {"blr", call},
        {"ret",
         [](Cpu& m, In i) {
             m.leave(m.general[i.count == 0 ? link_register : i[0].number],
                     m.general[stack_pointer]);
         }},
        {"b.cond", [](Cpu& m, In i) { branch_if(m, m.holds(i[1]), i[0]); }},
        {"cbz", [](Cpu& m, In i) { branch_if(m, !has_any(m.read(i[0])), i[1]); }},
        {"cbnz", [](Cpu& m, In i) { branch_if(m, has_any(m.read(i[0])), i[1]); }},
        {"tbz",
         [](Cpu& m, In i) { branch_if(m, !has_any(m.read(i[0]), u64{1} << i[1].value), i[2]); }},
        {"tbnz",
         [](Cpu& m, In i) { branch_if(m, has_any(m.read(i[0]), u64{1} << i[1].value), i[2]); }},

        {"mrs fpcr", [](Cpu& m, In i) { m.write(i[0], m.mode); }},
        {"msr fpcr", [](Cpu& m, In i) { m.mode = m.read(i[0]); }},
        {"mrs fpsr", [](Cpu& m, In i) { m.write(i[0], any_word()); }},
        {"msr fpsr", nothing},
        {"mrs dit",
         [](Cpu& m, In i) {
             m.ask_system();
             m.write(i[0], known(0));
         }},
        {"msr dit", nothing},
    };
}

}  // namespace dodeca::binary::arm
