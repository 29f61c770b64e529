// The rules for AArch64's instructions on vectors and doubles.
#include <functional>

#include "binary/arm.hpp"
#include "binary/reals.hpp"

namespace dodeca::binary::arm {
namespace {

using In = const Code&;

/// Fills the result with f of the elements of these operands.
template <unsigned... Sources, class F>
void each_element(Cpu& m, In i, unsigned width, F f) {
    [&](const auto&... vectors) {
        m.put(i[0], generate(std::max(i[0].width, 64U), width,
                             [&](unsigned k) { return f(element(vectors, width, k)...); }));
    }(m.vector(i[Sources], width)...);
}

void require_doubles(const Operand& x) {
    if (x.element_width != 64) throw Refusal("no rule covers floats of fewer than 64 bits");
}

// Doubles.

/// Has `compute(result, sources...)` work on the doubles of these operands.
template <unsigned... Sources, class Compute>
void on_doubles(Cpu& m, In i, Compute compute) {
    m.require_right_mode();
    require_doubles(i[0]);
    std::array<Word, 2> copies;  // Only one operand can name a lane.
    [[maybe_unused]] const auto lanes = [&](const Operand& x) -> const Word* {
        if (x.lane < 0) return m.vectors[x.number].data();
        copies.fill(m.vectors[x.number].at(x.lane));
        return copies.data();
    };
    auto& result = m.vectors[i[0].number];
    compute(std::span(result).first(i[0].width / 64), lanes(i[Sources])...);
    if (i[0].width == 64) result[1] = known(0);
}

template <Lanewise F>
void on_two(Cpu& m, In i) {
    on_doubles<1, 2>(m, i, F);
}

/// ±a·b ± c, where c is operand `Addend`.
template <unsigned Addend, Signs S>
void multiply_add(Cpu& m, In i) {
    on_doubles<1, 2, Addend>(
        m, i, [](auto out, auto... sources) { real_multiply_adds(out, sources..., S); });
}

template <unsigned Source>
void negate(Cpu& m, In i) {
    require_doubles(i[0]);
    each_element<Source>(m, i, 64, negated);
}

void add_neighbours(Cpu& m, In i) {
    const auto a = m.vectors[i[1].number];
    const auto b = m.vectors[i.last().number];
    on_doubles<>(m, i, [&](auto out) {
        real_sums(out, std::array{a[0], b[0]}.data(), std::array{a[1], b[1]}.data());
    });
}

template <bool IsSigned>
void from_integers(Cpu& m, In i) {
    if (i.count != 2) throw Refusal("no rule covers fixed-point numbers");
    require_doubles(i[0]);
    each_element<1>(m, i, 64, [&](const Word& x) {
        return real_of_integer(x, std::min(i[1].width, 64U), IsSigned);
    });
}

void to_integers(Cpu& m, In i) {
    if (i.count != 2) throw Refusal("no rule covers fixed-point numbers");
    require_doubles(i[1]);
    if (i[0].is_vector()) {
        each_element<1>(m, i, 64, [](const Word& x) { return integer_of_real(x, 64); });
    } else {
        m.write(i[0], integer_of_real(m.vectors[i[1].number][0], i[0].width));
    }
}

// Integers.

template <class Operator>
void on_integers(Cpu& m, In i) {
    each_element<1, 2>(m, i, i[0].element_width, Operator{});
}

/// With a constant, the result is the first source too.
template <class Operator, bool Inverts = false>
void logic(Cpu& m, In i) {
    const Vector a = m.vector(i[i.count - 2], 64);
    const Vector b = m.vector(i.last(), i[0].element_width);
    m.put(i[0], generate(i[0].width, 64,
                         [&](unsigned k) { return Operator{}(a[k], Inverts ? ~b[k] : b[k]); }));
}

template <bool Left, bool IsSigned = false>
void shift(Cpu& m, In i) {
    const unsigned width = i[0].element_width;
    const Word count = known(i[2].value);
    each_element<1>(m, i, width, [&](const Word& x) {
        if (Left) return shifted_left(x, count, width);
        return IsSigned ? shifted_right_signed(x, count, width) : shifted_right(x, count);
    });
}

template <bool IsSigned>
void shift_and_add(Cpu& m, In i) {
    const unsigned width = i[0].element_width;
    const Word count = known(i[2].value);
    each_element<0, 1>(m, i, width, [&](const Word& sum, const Word& x) {
        return sum + (IsSigned ? shifted_right_signed(x, count, width) : shifted_right(x, count));
    });
}

/// The instruction compares with 0 alone.
void is_negative(Cpu& m, In i) {
    const unsigned width = i[0].element_width;
    each_element<1>(m, i, width, [&](const Word& x) {
        return shifted_right_signed(x, known(width - 1), width);
    });
}

/// From the lower or the upper half of the source, as its width says.
template <bool IsSigned>
void widen(Cpu& m, In i) {
    const Vector v = m.vector(i[1], 64);
    const unsigned width = i[1].element_width;
    m.put(i[0], generate(128, 2 * width, [&](unsigned k) {
              const Word x = element(v, width, k + (i[1].width - 64) / width);
              const Word whole = IsSigned ? sign_extended(x, width) : x;
              return shifted_left(whole, known(i[2].value), 2 * width);
          }));
}

/// To the lower or the upper half of the result, as its width says.
void narrow(Cpu& m, In i) {
    const Vector v = m.vector(i[1], 64);
    const Word half = generate(64, i[0].element_width,
                               [&](unsigned k) { return element(v, i[1].element_width, k); })[0];
    m.put(i[0], {i[0].width == 64 ? half : m.vectors[i[0].number][0], half});
}

// Moves.

void move(Cpu& m, In i) {
    if (i[1].type == Operand::Type::constant && i.name.starts_with("fmov")) require_doubles(i[0]);
    if (i[0].is_vector() && i[0].lane < 0) {
        m.put(i[0], m.vector(i[1], i[0].element_width));
    } else {
        m.put_one(i[0], m.vector(i[1], 64)[0]);
    }
}

/// Fills the result with element `index(k, count)` of the two sources end to end.
template <class F>
void from_two(Cpu& m, In i, F index) {
    const std::array sources{m.vector(i[1], 64), m.vector(i[2], 64)};
    const unsigned count = i[0].width / i[0].element_width;
    m.put(i[0], permute(i[0].width, i[0].element_width, [&](unsigned k) {
              const unsigned from = index(k, count);
              return Pick{&sources.at(from / count), from % count};
          }));
}

template <unsigned Half>
void zip(Cpu& m, In i) {
    from_two(m, i,
             [](unsigned k, unsigned count) { return k % 2 * count + k / 2 + Half * count / 2; });
}

template <unsigned Odd>
void unzip(Cpu& m, In i) {
    from_two(m, i, [](unsigned k, unsigned) { return 2 * k + Odd; });
}

template <unsigned Odd>
void transpose(Cpu& m, In i) {
    from_two(m, i, [](unsigned k, unsigned count) { return k % 2 * count + k - k % 2 + Odd; });
}

template <unsigned Span>
void reverse(Cpu& m, In i) {
    const Vector x = m.vector(i[1], 64);
    const unsigned width = i[0].element_width;
    m.put(i[0],
          permute(i[0].width, width, [&](unsigned k) { return Pick{&x, k ^ (Span / width - 1)}; }));
}

void look_up(Cpu& m, In i) {
    Vector table;
    for (unsigned k = 0; k < 2 * i[1].registers; ++k)
        table.at(k) = m.vectors[(i[1].number + k / 2) % 32][k % 2];
    const Vector order = m.vector(i[2], 8);
    m.put(i[0], permute(i[0].width, 8, [&](unsigned k) {
              const unsigned index = public_value(element(order, 8, k), "the order of a shuffle");
              return index < 16 * i[1].registers ? Pick{&table, index} : Pick{};
          }));
}

}  // namespace

Rules vector_rules() {
    return {
        {"fadd", on_two<real_sums>},
        {"fsub", on_two<real_differences>},
        {"fmul", on_two<real_products>},
        {"fnmul",
         [](Cpu& m, In i) {
             on_two<real_products>(m, i);
             negate<0>(m, i);
         }},
        {"fneg", negate<1>},
        {"faddp", add_neighbours},
        {"fmla", multiply_add<0, as_they_are>},
        {"fmls", multiply_add<0, minus_product>},
        {"fmadd", multiply_add<3, as_they_are>},
        {"fmsub", multiply_add<3, minus_product>},
        {"fnmadd", multiply_add<3, minus_both>},
        {"fnmsub", multiply_add<3, minus_addend>},
        {"scvtf", from_integers<true>},
        {"ucvtf", from_integers<false>},
        {"fcvtzs", to_integers},

        {"add", on_integers<std::plus<>>},
        {"sub", on_integers<std::minus<>>},
        {"and", logic<std::bit_and<>>},
        {"bic", logic<std::bit_and<>, true>},
        {"orr", logic<std::bit_or<>>},
        {"orn", logic<std::bit_or<>, true>},
        {"eor", logic<std::bit_xor<>>},
        {"mvn", [](Cpu& m, In i) { each_element<1>(m, i, 64, std::bit_not{}); }},
        {"bsl", [](Cpu& m, In i) { each_element<0, 1, 2>(m, i, 64, blend); }},
        {"bit", [](Cpu& m, In i) { each_element<2, 1, 0>(m, i, 64, blend); }},
        {"bif", [](Cpu& m, In i) { each_element<2, 0, 1>(m, i, 64, blend); }},
        {"shl", shift<true>},
        {"ushr", shift<false>},
        {"sshr", shift<false, true>},
        {"usra", shift_and_add<false>},
        {"ssra", shift_and_add<true>},
        {"cmlt", is_negative},
        {"ushll", widen<false>},
        {"ushll2", widen<false>},
        {"sshll", widen<true>},
        {"sshll2", widen<true>},
        {"xtn", narrow},
        {"xtn2", narrow},

        {"mov", move},
        {"fmov", move},
        {"movi", move},
        {"dup", move},
        {"ins", move},
        {"umov", move},
        {"mvni", [](Cpu& m, In i) { each_element<1>(m, i, i[0].element_width, std::bit_not{}); }},
        {"ext", [](Cpu& m,
                   In i) { from_two(m, i, [&](unsigned k, unsigned) { return k + i[3].value; }); }},
        {"zip1", zip<0>},
        {"zip2", zip<1>},
        {"uzp1", unzip<0>},
        {"uzp2", unzip<1>},
        {"trn1", transpose<0>},
        {"trn2", transpose<1>},
        {"rev32", reverse<32>},
        {"rev64", reverse<64>},
        {"tbl", look_up},
    };
}

}  // namespace dodeca::binary::arm
