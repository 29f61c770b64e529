// The rules for amd64's vector instructions that only move bits.
#include <utility>

#include "binary/x86.hpp"

namespace dodeca::binary::x86 {
namespace {

using In = const Code&;

/// Fills the result from `pick(a, b, k)`, where a and b are the two sources.
template <class F>
void from_two(Cpu& m, In i, unsigned width, F pick) {
    const Vector* const a = &m.vector(i, i.first());
    const Vector* const b = &m.vector(i, i.second());
    m.put(i, permute(i[0].width, width, [&](unsigned k) { return pick(a, b, k); }));
}

/// Fills the result with the elements `index(k)` of the one source.
template <class F>
void from_one(Cpu& m, In i, unsigned width, F index) {
    const Vector* const x = &m.vector(i, i.second());
    m.put(i, permute(i[0].width, width, [&](unsigned k) { return Pick{x, index(k)}; }));
}

/// Field number k of the immediate.
unsigned chosen(In i, unsigned k, unsigned bits) {
    return i.immediate >> (k * bits % 8) & low_bits(bits);
}

unsigned public_index(const Word& x, unsigned count) {
    return public_value(x & known(count - 1), "the order of a shuffle");
}

void put_two(Cpu& m, In i, const Word& low, const Word& high) {
    if (i.mask != 0) throw Refusal("no rule covers this mask");
    Vector result;
    result[0] = low;
    result[1] = high;
    m.put(i, result, 128);
}

// Whole vectors and their halves.

void move(Cpu& m, In i) {
    if (i.mask != 0 || i[0].is_memory()) {
        m.put(i, m.vector(i, i[1]));
        return;
    }
    const Word* from = m.words(i, i[1]);
    for (Word& to : m.to_be_written(i)) to = *from++;
}

template <unsigned Width>
void move_low(Cpu& m, In i) {
    const Word value = field(m.read(i[1]), 0, Width);
    if (i[0].type == Operand::Type::vector) {
        put_two(m, i, value, known(0));
    } else {
        m.write(i[0], value);
    }
}

/// Replaces word `To` of the first source with word `From` of the second, or stores word `To`.
template <unsigned To, unsigned From = 0>
void move_half(Cpu& m, In i) {
    if (i[0].is_memory()) {
        if (i.mask != 0) throw Refusal("no rule covers this mask");
        m.write(i[0], m.vectors[i[1].number][To]);
        return;
    }
    const Word kept = m.vectors[i.first().number][1 - To];
    const Word moved = m.vector(i, i.second())[From];
    put_two(m, i, To == 0 ? moved : kept, To == 0 ? kept : moved);
}

void move_double(Cpu& m, In i) { i[1].is_memory() ? move_low<64>(m, i) : move_half<0>(m, i); }

template <unsigned Width>
void broadcast(Cpu& m, In i) {
    constexpr unsigned width = std::min(Width, 64U);
    from_one(m, i, width, [](unsigned k) { return k % (Width / width); });
}

void extract_part(Cpu& m, In i) {
    const unsigned words = i[0].width / 64;
    from_one(m, i, 64, [&](unsigned k) { return (i.immediate * words + k) % (i.size / 64); });
}

/// Puts `Width` bits of the second source in the place of the first that the immediate names.
template <unsigned Width>
void insert(Cpu& m, In i) {
    constexpr unsigned width = std::min(Width, 64U);
    constexpr unsigned count = Width / width;
    const unsigned place = i.immediate % (i.size / Width);
    Vector result = m.vector(i, i.first());
    const Vector& part = m.vector(i, i.second());
    for (unsigned k = 0; k < count; ++k)
        set_element(result, width, place * count + k, element(part, width, k));
    m.put(i, result);
}

template <unsigned Width>
void extract(Cpu& m, In i) {
    m.write(i[0], element(m.vectors[i[1].number], Width, i.immediate % (128 / Width)));
}

template <unsigned From, unsigned To, bool IsSigned>
void widen(Cpu& m, In i) {
    const Vector& x = m.vector(i, i[1]);
    m.put(i, generate(i[0].width, To, [&](unsigned k) {
              return IsSigned ? sign_extended(element(x, From, k), From) : element(x, From, k);
          }));
}

void narrow_to_halves(Cpu& m, In i) {
    const Vector& x = m.vector(i, i[1]);
    const Vector result = generate(i[1].width / 2, 32, [&](unsigned k) { return x[k]; });
    m.put(i, result, i[0].is_memory() ? i[0].width : std::max(i[1].width / 2, 128U));
}

// Within each 128 bits.

template <unsigned Width, bool High>
void interleave(Cpu& m, In i) {
    constexpr unsigned count = 128 / Width;
    from_two(m, i, Width, [](auto a, auto b, unsigned k) {
        return Pick{k % 2 == 0 ? a : b, k - k % count + k % count / 2 + (High ? count / 2 : 0)};
    });
}

void shuffle_doubles(Cpu& m, In i) {
    from_two(m, i, 64, [&](auto a, auto b, unsigned k) {
        return Pick{k % 2 == 0 ? a : b, k - k % 2 + chosen(i, k, 1)};
    });
}

void shuffle_floats(Cpu& m, In i) {
    from_two(m, i, 32, [&](auto a, auto b, unsigned k) {
        return Pick{k % 4 < 2 ? a : b, k - k % 4 + chosen(i, k, 2)};
    });
}

/// Within each `1 << Bits` elements, by the immediate.
template <unsigned Width, unsigned Bits>
void reorder(Cpu& m, In i) {
    if (!i.has_immediate) throw Refusal("no rule covers this order from a vector");
    from_one(m, i, Width, [&](unsigned k) { return (k >> Bits << Bits) + chosen(i, k, Bits); });
}

template <unsigned Half>
void reorder_shorts(Cpu& m, In i) {
    from_one(m, i, 16,
             [&](unsigned k) { return k / 4 % 2 == Half ? k - k % 4 + chosen(i, k, 2) : k; });
}

void shuffle_bytes(Cpu& m, In i) {
    from_two(m, i, 8, [](auto a, auto order, unsigned k) {
        const unsigned index = public_index(element(*order, 8, k), 256);
        return index < 128 ? Pick{a, k - k % 16 + index % 16} : Pick{};
    });
}

template <bool Left>
void shift_bytes(Cpu& m, In i) {
    const Vector* const x = &m.vector(i, i.second());
    m.put(i, permute(i.size, 8, [&](unsigned k) {
              const unsigned from = Left ? k % 16 - i.immediate : k % 16 + i.immediate;
              return from < 16 ? Pick{x, k - k % 16 + from} : Pick{};
          }));
}

void align_bytes(Cpu& m, In i) {
    from_two(m, i, 8, [&](auto a, auto b, unsigned k) {
        const unsigned from = k % 16 + i.immediate;
        return from < 32 ? Pick{from < 16 ? b : a, k - k % 16 + from % 16} : Pick{};
    });
}

template <unsigned Width>
void blend_by_immediate(Cpu& m, In i) {
    from_two(m, i, Width,
             [&](auto a, auto b, unsigned k) { return Pick{chosen(i, k, 1) != 0 ? b : a, k}; });
}

// Across the whole vector.

void blend_by_mask(Cpu& m, In i) {
    const Vector& a = m.vector(i, i[1]);
    const Vector& b = m.vector(i, i[2]);
    m.vectors[i[0].number] = generate(512, 64, [&](unsigned k) {
        if (k >= i.size / 64) return known(0);
        const Flag is_taken = i.mask == 0 ? Flag::set : has_any(m.masks[i.mask], 1U << k);
        return select(is_taken, b[k], i.zeroes ? known(0) : a[k]);
    });
}

void reorder_words(Cpu& m, In i) {
    if (i.has_immediate) {
        reorder<64, 2>(m, i);
        return;
    }
    from_two(m, i, 64, [&](auto order, auto x, unsigned k) {
        return Pick{x, public_index((*order)[k], i.size / 64)};
    });
}

/// From two tables, by the indices in operand `Order`.
template <unsigned Order>
void look_up(Cpu& m, In i) {
    const Vector& order = m.vector(i, i[Order]);
    const std::array tables{&m.vector(i, i[1 - Order]), &m.vector(i, i[2])};
    const unsigned count = i.size / 64;
    m.put(i, permute(i.size, 64, [&](unsigned k) {
              const unsigned index = public_index(order[k], 2 * count);
              return Pick{tables.at(index / count), index % count};
          }));
}

void choose_halves(Cpu& m, In i) {
    from_two(m, i, 64, [&](auto a, auto b, unsigned k) {
        const unsigned half = chosen(i, k / 2, 4);
        return half >= 8 ? Pick{} : Pick{half % 4 < 2 ? a : b, half % 2 * 2 + k % 2};
    });
}

void choose_quarters(Cpu& m, In i) {
    from_two(m, i, 64, [&](auto a, auto b, unsigned k) {
        return Pick{k < i.size / 128 ? a : b, 2 * chosen(i, k / 2, i.size / 256) + k % 2};
    });
}

void align_words(Cpu& m, In i) {
    const unsigned count = i.size / 64;
    from_two(m, i, 64, [&](auto a, auto b, unsigned k) {
        const unsigned from = k + i.immediate % count;
        return Pick{from < count ? b : a, from % count};
    });
}

/// AVX-512's gathers and scatters of words.
template <unsigned IndexWidth, bool Gathers>
void at_indices(Cpu& m, In i) {
    if (i.mask == 0) throw Refusal("no rule covers a mask in a vector");
    Operand place = i[Gathers ? 1 : 0];
    const Vector indices = m.vectors[std::exchange(place.index, none)];
    Vector& words = m.vectors[i[Gathers ? 0 : 1].number];
    const u64 mask = public_value(field(m.masks[i.mask], 0, i.size / 64), "an address");
    for (unsigned k = 0; k < 8; ++k) {
        if (Gathers && k >= i.size / 64) words[k] = known(0);
        if ((mask >> k & 1U) == 0) continue;
        const u64 index =
            as_signed(public_value(element(indices, IndexWidth, k), "an address"), IndexWidth);
        const u64 address = m.address_of(place) + index * place.scale;
        if constexpr (Gathers) {
            words[k] = m.memory.load(address, 8);
        } else {
            m.memory.store(address, 8, words[k]);
        }
    }
    m.masks[i.mask] = known(0);
}

void zero_upper_halves(Cpu& m, In /*i*/) {
    for (unsigned r = 0; r < 16; ++r)
        std::fill(m.vectors[r].begin() + 2, m.vectors[r].end(), known(0));
}

}  // namespace

Rules shuffle_rules() {
    const std::initializer_list<std::pair<std::vector<const char*>, Rule>> groups{
        {{"movapd", "movaps", "movupd", "movups", "movdqa", "movdqu", "movdqa32", "movdqa64",
          "movdqu32", "movdqu64"},
         move},
        {{"movd"}, move_low<32>},
        {{"movq"}, move_low<64>},
        {{"movsd"}, move_double},
        {{"movlpd", "movlps"}, move_half<0>},
        {{"movhpd", "movhps", "movlhps"}, move_half<1>},
        {{"movhlps"}, move_half<0, 1>},
        {{"movddup"},
         [](Cpu& m, In i) { from_one(m, i, 64, [](unsigned k) { return k - k % 2; }); }},
        {{"pbroadcastd", "broadcastss"}, broadcast<32>},
        {{"pbroadcastq", "broadcastsd"}, broadcast<64>},
        {{"broadcastf128", "broadcasti128", "broadcastf32x4", "broadcasti32x4", "broadcastf64x2",
          "broadcasti64x2"},
         broadcast<128>},
        {{"broadcastf64x4", "broadcasti64x4"}, broadcast<256>},
        {{"extractf128", "extracti128", "extractf32x4", "extracti32x4", "extractf64x2",
          "extracti64x2", "extractf64x4", "extracti64x4", "extractf32x8", "extracti32x8"},
         extract_part},
        {{"insertf128", "inserti128", "insertf32x4", "inserti32x4", "insertf64x2", "inserti64x2"},
         insert<128>},
        {{"insertf64x4", "inserti64x4", "insertf32x8", "inserti32x8"}, insert<256>},
        {{"pinsrw"}, insert<16>},
        {{"pinsrd"}, insert<32>},
        {{"pinsrq"}, insert<64>},
        {{"pextrw"}, extract<16>},
        {{"pextrd"}, extract<32>},
        {{"pextrq"}, extract<64>},
        {{"pmovzxbw"}, widen<8, 16, false>},
        {{"pmovsxbw"}, widen<8, 16, true>},
        {{"pmovzxbd"}, widen<8, 32, false>},
        {{"pmovsxbd"}, widen<8, 32, true>},
        {{"pmovzxbq"}, widen<8, 64, false>},
        {{"pmovsxbq"}, widen<8, 64, true>},
        {{"pmovzxwd"}, widen<16, 32, false>},
        {{"pmovsxwd"}, widen<16, 32, true>},
        {{"pmovzxwq"}, widen<16, 64, false>},
        {{"pmovsxwq"}, widen<16, 64, true>},
        {{"pmovzxdq"}, widen<32, 64, false>},
        {{"pmovsxdq"}, widen<32, 64, true>},
        {{"pmovqd"}, narrow_to_halves},
        {{"punpcklbw"}, interleave<8, false>},
        {{"punpckhbw"}, interleave<8, true>},
        {{"punpcklwd"}, interleave<16, false>},
        {{"punpckhwd"}, interleave<16, true>},
        {{"punpckldq", "unpcklps"}, interleave<32, false>},
        {{"punpckhdq", "unpckhps"}, interleave<32, true>},
        {{"punpcklqdq", "unpcklpd"}, interleave<64, false>},
        {{"punpckhqdq", "unpckhpd"}, interleave<64, true>},
        {{"shufpd"}, shuffle_doubles},
        {{"shufps"}, shuffle_floats},
        {{"pshufd", "permilps"}, reorder<32, 2>},
        {{"permilpd"}, reorder<64, 1>},
        {{"pshuflw"}, reorder_shorts<0>},
        {{"pshufhw"}, reorder_shorts<1>},
        {{"pshufb"}, shuffle_bytes},
        {{"pslldq"}, shift_bytes<true>},
        {{"psrldq"}, shift_bytes<false>},
        {{"palignr"}, align_bytes},
        {{"pblendw"}, blend_by_immediate<16>},
        {{"pblendd", "blendps"}, blend_by_immediate<32>},
        {{"blendpd"}, blend_by_immediate<64>},
        {{"pblendmq", "blendmpd"}, blend_by_mask},
        {{"permq", "permpd"}, reorder_words},
        {{"permi2q", "permi2pd"}, look_up<0>},
        {{"permt2q", "permt2pd"}, look_up<1>},
        {{"perm2f128", "perm2i128"}, choose_halves},
        {{"shuff64x2", "shufi64x2"}, choose_quarters},
        {{"alignq"}, align_words},
        {{"pgatherdq", "gatherdpd"}, at_indices<32, true>},
        {{"pgatherqq", "gatherqpd"}, at_indices<64, true>},
        {{"pscatterqq", "scatterqpd"}, at_indices<64, false>},
        {{"zeroupper"}, zero_upper_halves},
    };
    Rules rules;
    for (const auto& [names, rule] : groups) {
        for (const char* name : names) rules[name] = rule;
    }
    return rules;
}

}  // namespace dodeca::binary::x86
