// The rules for AArch64's loads and stores.
#include "binary/arm.hpp"

namespace dodeca::binary::arm {
namespace {

using In = const Code&;
using Growth = Code::Place::Growth;

/// Returns the address, and lets the base grow.
u64 take_address(Cpu& m, In i) {
    const auto& [growth, base, offset] = i.place;
    if (base.type != Operand::Type::general) throw Refusal("no rule covers this address");
    const Word before = m.read(base);
    const Word after = before + m.read(offset, 64);
    if (growth != Growth::never) m.write(base, after);
    return m.memory.address_in(growth == Growth::after ? before : after);
}

/// Runs `move(register, address, bytes)` for each register in turn. `Bytes` is 0 for all of it.
template <unsigned Bytes, class Move>
void each_register(Cpu& m, In i, Move move) {
    u64 address = take_address(m, i);
    for (unsigned k = 0; k < i.count; ++k) {
        Operand x = i[k];
        const unsigned bytes = Bytes != 0 ? Bytes : x.width / 8;
        for (unsigned n = 0; n < x.registers; ++n, address += bytes, x.number = (x.number + 1) % 32)
            move(x, address, bytes);
    }
}

template <unsigned Bytes = 0, bool IsSigned = false>
void load(Cpu& m, In i) {
    each_register<Bytes>(m, i, [&](const Operand& x, u64 address, unsigned bytes) {
        if (bytes == 16) {
            m.memory.load_words(address, m.vectors[x.number].data(), 2);
        } else {
            const Word value = m.memory.load(address, bytes);
            m.put_one(x, IsSigned ? sign_extended(value, 8 * bytes) : value);
        }
    });
}

template <unsigned Bytes = 0>
void store(Cpu& m, In i) {
    each_register<Bytes>(m, i, [&](const Operand& x, u64 address, unsigned bytes) {
        if (bytes == 16) {
            m.memory.store_words(address, m.vectors[x.number].data(), 2);
        } else {
            m.memory.store(address, bytes, x.is_vector() ? m.vector(x, 64)[0] : m.read(x));
        }
    });
}

void load_to_all_lanes(Cpu& m, In i) {
    const Word value = m.memory.load(take_address(m, i), i[0].element_width / 8);
    m.put(i[0], generate(128, i[0].element_width, [&](unsigned) { return value; }));
}

/// Element k of register n lies at place k·registers + n.
template <bool Loads>
void interleaved(Cpu& m, In i) {
    if (i[0].lane >= 0) throw Refusal("no rule covers single lanes of several registers");
    const u64 start = take_address(m, i);
    const unsigned width = i[0].element_width;
    Operand x = i[0];
    for (unsigned n = 0; n < x.registers; ++n, x.number = (x.number + 1) % 32) {
        const auto address = [&](unsigned k) { return start + (k * x.registers + n) * width / 8; };
        if constexpr (Loads) {
            m.put(x, generate(x.width, width,
                              [&](unsigned k) { return m.memory.load(address(k), width / 8); }));
        } else {
            const Vector v = m.vector(x, width);
            for (unsigned k = 0; k < x.width / width; ++k)
                m.memory.store(address(k), width / 8, element(v, width, k));
        }
    }
}

}  // namespace

Rules memory_rules() {
    Rules rules{{"ldp", load<>},
                {"ldpsw", load<4, true>},
                {"stp", store<>},
                {"ld1", load<>},
                {"st1", store<>},
                {"prfm", [](Cpu& m, In i) { take_address(m, i); }},
                {"ld1r", load_to_all_lanes},
                {"ld2", interleaved<true>},
                {"st2", interleaved<false>},
                {"ld3", interleaved<true>},
                {"st3", interleaved<false>}};
    for (const std::string offset : {"r", "ur"}) {
        rules["ld" + offset] = load<>;
        rules["ld" + offset + "b"] = load<1>;
        rules["ld" + offset + "h"] = load<2>;
        rules["ld" + offset + "sb"] = load<1, true>;
        rules["ld" + offset + "sh"] = load<2, true>;
        rules["ld" + offset + "sw"] = load<4, true>;
        rules["st" + offset] = store<>;
        rules["st" + offset + "b"] = store<1>;
        rules["st" + offset + "h"] = store<2>;
    }
    return rules;
}

}  // namespace dodeca::binary::arm
