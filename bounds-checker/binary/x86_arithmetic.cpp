// The rules for amd64's arithmetic and logic on vectors.
#include <algorithm>
#include <functional>

#include "binary/reals.hpp"
#include "binary/x86.hpp"

namespace dodeca::binary::x86 {
namespace {

using In = const Code&;

/// Fills the result with `f(a, b)` for the elements of the two sources.
template <class F>
void each_element(Cpu& m, In i, unsigned width, F f) {
    const Vector& a = m.vector(i, i.first());
    const Vector& b = m.vector(i, i.second());
    m.put(i, generate(i.size, width,
                      [&](unsigned k) { return f(element(a, width, k), element(b, width, k)); }));
}

/// The low double gets `value`, and the one above it is that of `rest`.
void put_scalar(Cpu& m, In i, const Word& value, const Operand& rest) {
    if (i.mask != 0) throw Refusal("no rule covers this mask");
    Vector result;
    result[0] = value;
    result[1] = m.vectors[rest.number][1];
    m.put(i, result);
}

// Doubles.

/// Has `compute(lanes)` fill the result, or its low double.
template <bool IsScalar, class Compute>
void put_doubles(Cpu& m, In i, const Operand& rest, Compute compute) {
    m.require_right_mode();
    if (!IsScalar && i.mask == 0) {
        compute(m.to_be_written(i));
        return;
    }
    Vector result;
    compute(std::span(result).first(IsScalar ? 1 : i.size / 64));
    IsScalar ? put_scalar(m, i, result[0], rest) : m.put(i, result);
}

template <Lanewise F, bool IsScalar = false>
void on_doubles(Cpu& m, In i) {
    const Word* const a = m.words(i, i.first());
    const Word* const b = m.words(i, i.second());
    put_doubles<IsScalar>(m, i, i.first(), [&](std::span<Word> out) { F(out, a, b); });
}

/// ±a·b ± c, where the digits of `Order` say which operands those are.
template <unsigned Order, Signs S, bool IsScalar>
void multiply_add(Cpu& m, In i) {
    const Word* const a = m.words(i, i[Order / 100 - 1]);
    const Word* const b = m.words(i, i[Order / 10 % 10 - 1]);
    const Word* const c = m.words(i, i[Order % 10 - 1]);
    put_doubles<IsScalar>(m, i, i[0],
                          [&](std::span<Word> out) { real_multiply_adds(out, a, b, c, S); });
}

template <Signs S>
void add_multiply_adds(Rules& rules, const std::string& name) {
    const auto add = [&]<unsigned... Order>() {
        ((rules[name + std::to_string(Order) + "pd"] = multiply_add<Order, S, false>), ...);
        ((rules[name + std::to_string(Order) + "sd"] = multiply_add<Order, S, true>), ...);
    };
    add.template operator()<132, 213, 231>();
}

template <bool IsSigned>
void from_integer(Cpu& m, In i) {
    put_scalar(m, i, real_of_integer(m.read(i.second()), i.second().width, IsSigned), i.first());
}

template <unsigned Width, bool IsSigned>
void from_integers(Cpu& m, In i) {
    const Vector& x = m.vector(i, i[1]);
    m.put(i, generate(i[0].width, 64, [&](unsigned k) {
              return real_of_integer(element(x, Width, k), Width, IsSigned);
          }));
}

void to_integers(Cpu& m, In i) {
    if (i.broadcasts) throw Refusal("no rule covers this broadcast");
    const Vector& x = m.vector(i, i[1]);
    const unsigned size = i[1].width / 2;
    m.put(i, generate(size, 32, [&](unsigned k) { return integer_of_real(x[k], 32); }),
          std::max(size, 128U));
}

// Integers.

template <unsigned Width, class Operator>
void on_integers(Cpu& m, In i) {
    each_element(m, i, Width, Operator{});
}

/// For operations that give the constant `Same` on a register and itself, whatever it holds.
template <unsigned Width, class Operator, u64 Same = 0>
void on_two_registers(Cpu& m, In i) {
    if (i.first().is_register(i.second())) {
        m.put(i, generate(i.size, 64, [](unsigned) { return known(Same); }));
    } else {
        each_element(m, i, Width, Operator{});
    }
}

struct AndNot {
    Word operator()(const Word& a, const Word& b) const { return ~a & b; }
};

struct Equal {
    Word operator()(const Word& a, const Word& b) const {
        return word_of(!has_any(a ^ b), all_bits);
    }
};

template <unsigned Width>
struct Greater {
    Word operator()(const Word& a, const Word& b) const {
        Flags flags;
        flags.subtract(b, a, Flag::set, Width);
        return word_of(flags.less(), all_bits);
    }
};

template <unsigned Width, class Test = Equal>
void compare(Cpu& m, In i) {
    if (i[0].type == Operand::Type::mask) throw Refusal("no rule covers a comparison into a mask");
    on_two_registers<Width, Test, std::is_same_v<Test, Equal> ? all_bits : 0>(m, i);
}

struct Least {
    Word operator()(const Word& a, const Word& b) const {
        return any_function(a, b, [](u64 x, u64 y) { return std::min(x, y); });
    }
};

struct Greatest {
    Word operator()(const Word& a, const Word& b) const {
        return any_function(a, b, [](u64 x, u64 y) { return std::max(x, y); });
    }
};

template <bool IsSigned>
struct ProductOfHalves {
    Word operator()(const Word& a, const Word& b) const {
        return IsSigned ? sign_extended(a, 32) * sign_extended(b, 32)
                        : field(a, 0, 32) * field(b, 0, 32);
    }
};

using ShiftOf = Word (*)(const Word&, const Word&, unsigned);
Word shifted_right_of(const Word& x, const Word& count, unsigned /*width*/) {
    return shifted_right(x, count);
}

template <unsigned Width, ShiftOf F>
void shift(Cpu& m, In i) {
    const Word count = i.has_immediate ? known(i.immediate) : m.vector(i, i.second())[0];
    const Vector& x = m.vector(i, i.has_immediate ? i.second() : i.first());
    m.put(i, generate(i.size, Width,
                      [&](unsigned k) { return F(element(x, Width, k), count, Width); }));
}

template <unsigned Width, ShiftOf F>
void shift_each(Cpu& m, In i) {
    each_element(m, i, Width, [](const Word& x, const Word& count) { return F(x, count, Width); });
}

/// The function with this table of truth, as a sum of products over GF(2).
Word by_table(unsigned table, const std::array<const Word*, 3>& inputs) {
    // A selection is known as such only in its usual form.
    for (const auto& [mask, a, b] :
         {std::array{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}}) {
        constexpr std::array<unsigned, 3> columns{0xf0, 0xcc, 0xaa};
        if (table == (columns.at(b) ^ ((columns.at(a) ^ columns.at(b)) & columns.at(mask)))) {
            return blend(*inputs.at(mask), *inputs.at(a), *inputs.at(b));
        }
    }
    table ^= (table & 0x55U) << 1U;
    table ^= (table & 0x33U) << 2U;
    table ^= (table & 0x0fU) << 4U;
    Word sum = known(0);
    for (unsigned term = 0; term < 8; ++term) {
        if ((table >> term & 1U) == 0) continue;
        Word product = known(all_bits);
        for (unsigned k = 0; k < 3; ++k) {
            if ((term >> (2 - k) & 1U) != 0) product = product & *inputs.at(k);
        }
        sum = sum ^ product;
    }
    return sum;
}

void ternary_logic(Cpu& m, In i) {
    const Vector& a = m.vector(i, i[0]);
    const Vector& b = m.vector(i, i[1]);
    const Vector& c = m.vector(i, i[2]);
    m.put(i, generate(i.size, 64,
                      [&](unsigned k) { return by_table(i.immediate, {&a[k], &b[k], &c[k]}); }));
}

void test(Cpu& m, In i) {
    const Vector& a = m.vector(i, i[0]);
    const Vector& b = m.vector(i, i[1]);
    Flag shared = Flag::clear;
    Flag outside = Flag::clear;
    for (unsigned k = 0; k < i.size / 64; ++k) {
        shared = shared | has_any(a[k] & b[k]);
        outside = outside | has_any(~a[k] & b[k]);
    }
    m.flags = {!outside, !shared, Flag::clear, Flag::clear};
}

template <unsigned Width>
void gather_signs(Cpu& m, In i) {
    Word signs = known(0);
    for (unsigned k = 0; k < i.size / Width; ++k) {
        signs = with_field(signs, k, 1, element(m.vectors[i[1].number], 1, (k + 1) * Width - 1));
    }
    m.write(i[0], signs);
}

/// Signed elements of `Width` bits become ones of half that, by saturation.
template <unsigned Width, bool IsSigned = false>
void pack(Cpu& m, In i) {
    const std::array sources{&m.vector(i, i.first()), &m.vector(i, i.second())};
    constexpr unsigned count = 128 / Width;
    static constexpr i64 largest = low_bits(Width / 2 - (IsSigned ? 1 : 0));
    static constexpr i64 least = IsSigned ? -largest - 1 : 0;
    m.put(i, generate(i.size, Width / 2, [&](unsigned k) {
              const Word x =
                  element(*sources.at(k / count % 2), Width, k / (2 * count) * count + k % count);
              require_no_digit(x);
              if (x.most() <= largest) return x;
              return any_function(x, x, [](u64 bits, u64) -> u64 {
                  return std::clamp(as_signed(bits, Width), least, largest);
              });
          }));
}

template <unsigned Width>
void move_mask(Cpu& m, In i) {
    const Word value = field(m.read(i[1]), 0, Width);
    if (i[0].type == Operand::Type::mask) {
        m.masks[i[0].number] = value;
    } else {
        m.write(i[0], value);
    }
}

template <unsigned Width>
void masks_agree(Cpu& m, In i) {
    const Word differ = i[1].is_register(i[2]) ? known(0) : m.read(i[1]) ^ m.read(i[2]);
    m.masks[i[0].number] = field(~differ, 0, Width);
}

}  // namespace

Rules arithmetic_rules() {
    Rules rules{
        {"addpd", on_doubles<real_sums>},
        {"subpd", on_doubles<real_differences>},
        {"mulpd", on_doubles<real_products>},
        {"addsd", on_doubles<real_sums, true>},
        {"subsd", on_doubles<real_differences, true>},
        {"mulsd", on_doubles<real_products, true>},
        {"cvtsi2sd", from_integer<true>},
        {"cvtusi2sd", from_integer<false>},
        {"cvtdq2pd", from_integers<32, true>},
        {"cvtudq2pd", from_integers<32, false>},
        {"cvtqq2pd", from_integers<64, true>},
        {"cvtuqq2pd", from_integers<64, false>},
        {"cvttsd2si",
         [](Cpu& m, In i) { m.write(i[0], integer_of_real(m.read(i[1]), i[0].width)); }},
        {"cvttpd2dq", to_integers},

        {"paddd", on_integers<32, std::plus<>>},
        {"paddq", on_integers<64, std::plus<>>},
        {"psubd", on_two_registers<32, std::minus<>>},
        {"psubq", on_two_registers<64, std::minus<>>},
        {"pmullq", on_integers<64, std::multiplies<>>},
        {"pmuldq", on_integers<64, ProductOfHalves<true>>},
        {"pmuludq", on_integers<64, ProductOfHalves<false>>},
        {"pminuq", on_integers<64, Least>},
        {"pmaxud", on_integers<32, Greatest>},
        {"pcmpeqb", compare<8>},
        {"pcmpeqd", compare<32>},
        {"pcmpeqq", compare<64>},
        {"pcmpgtd", compare<32, Greater<32>>},
        {"pslld", shift<32, shifted_left>},
        {"psllq", shift<64, shifted_left>},
        {"psrld", shift<32, shifted_right_of>},
        {"psrlq", shift<64, shifted_right_of>},
        {"psrad", shift<32, shifted_right_signed>},
        {"psraq", shift<64, shifted_right_signed>},
        {"psllvq", shift_each<64, shifted_left>},
        {"psrlvq", shift_each<64, shifted_right_of>},
        {"psravq", shift_each<64, shifted_right_signed>},
        {"packusdw", pack<32>},
        {"packuswb", pack<16>},
        {"packssdw", pack<32, true>},
        {"packsswb", pack<16, true>},
        {"pternlogd", ternary_logic},
        {"pternlogq", ternary_logic},
        {"ptest", test},
        {"pmovmskb", gather_signs<8>},
        {"movmskps", gather_signs<32>},
        {"movmskpd", gather_signs<64>},
        {"kmovb", move_mask<8>},
        {"kmovw", move_mask<16>},
        {"kxnorb", masks_agree<8>},
        {"kxnorw", masks_agree<16>},
    };
    const auto add_logic = [&](const std::string& name, Rule rule) {
        for (const char* type : {"ps", "pd"}) rules[name + type] = rule;
        for (const char* type : {"", "d", "q"}) rules["p" + name + type] = rule;
    };
    add_logic("and", on_integers<64, std::bit_and<>>);
    add_logic("or", on_integers<64, std::bit_or<>>);
    add_logic("andn", on_two_registers<64, AndNot>);
    add_logic("xor", on_two_registers<64, std::bit_xor<>>);
    add_multiply_adds<as_they_are>(rules, "fmadd");
    add_multiply_adds<minus_addend>(rules, "fmsub");
    add_multiply_adds<minus_product>(rules, "fnmadd");
    add_multiply_adds<minus_both>(rules, "fnmsub");
    return rules;
}

}  // namespace dodeca::binary::x86
