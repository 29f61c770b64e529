// The C library, as far as dodeca calls it. The proof trusts these functions to depend on nothing
// but addresses and lengths.
#include <map>

#include "binary/machine.hpp"

namespace dodeca::binary {
namespace {

u64 address(Machine& m, unsigned k) { return m.memory.address_in(m.argument(k)); }
u64 length(Machine& m, unsigned k) { return public_value(m.argument(k), "a length"); }
u64 byte_at(const Machine& m, u64 address) {
    return public_value(m.memory.load(address, 1), "a comparison");
}

void copy(Machine& m) {
    m.memory.copy(address(m, 0), address(m, 1), length(m, 2));
    m.work += length(m, 2) / 8;
    for (u64 k = 0; k < length(m, 2); k += 8) {
        const Word x = m.memory.load(address(m, 0) + k, std::min<u64>(8, length(m, 2) - k));
        if ((x.least() ^ x.most()) == unwritten_bits(x)) continue;
        m.soil_vectors();  // It takes the widest registers that there are.
        break;
    }
    m.give(m.argument(0));
}

void fill(Machine& m) {
    m.memory.fill(address(m, 0), field(m.argument(1), 0, 8) * known(all_bits / 0xff), length(m, 2));
    m.work += length(m, 2) / 8;
    m.give(m.argument(0));
}

void compare(Machine& m) {
    u64 difference = 0;
    for (u64 k = 0; k < length(m, 2) && difference == 0; ++k) {
        difference = byte_at(m, address(m, 0) + k) - byte_at(m, address(m, 1) + k);
    }
    m.give(known(difference));
}

void measure(Machine& m) {
    u64 count = 0;
    while (byte_at(m, address(m, 0) + count) != 0) ++count;
    m.give(known(count));
}

/// The thread runs at once, and its null result stands for success.
void start_thread(Machine& m) {
    m.ask_system();
    if (!m.system.has_threads) {
        m.give(known(1));
        return;
    }
    m.memory.store(address(m, 0), 8, known(1));
    m.jump(address(m, 2));
    m.argument(0) = m.argument(3);
}

void succeed(Machine& m) { m.give(known(0)); }

void offer_every_feature(Machine& m) {
    m.ask_system();
    m.give(known(all_bits));
}

void draw_entropy(Machine& m) {
    m.ask_system();
    m.memory.fill(address(m, 0), m.system.is_entropy_secret ? any_word() : known(1), length(m, 1));
    m.give(known(m.system.has_entropy ? 0 : all_bits));
}

void has_feature(Machine& m) {
    m.ask_system();
    const u64 feature = public_value(field(m.argument(0), 0, 8), "a feature");
    m.give(known((m.system.features & feature) != 0 ? 1 : 0));
}

}  // namespace

void supply_imports(Machine& machine) {
    static const std::map<std::string, void (*)(Machine&)> supplied{
        {"memcpy", copy},
        {"memmove", copy},
        {"__memcpy_chk", copy},
        {"__memmove_chk", copy},
        {"memset", fill},
        {"__memset_chk", fill},
        {"memcmp", compare},
        {"bcmp", compare},
        {"strlen", measure},
        {"getauxval", offer_every_feature},
        {"getentropy", draw_entropy},
        {"pthread_create", start_thread},
        {"pthread_join", succeed},
        {"pthread_attr_init", succeed},
        {"pthread_attr_destroy", succeed},
        {"pthread_attr_setstacksize", succeed}};
    // It keeps its answer in a global variable, and the proof lets nothing read or write one.
    const std::string cpu_has = "_ZN6dodeca3api7cpu_hasENS0_7FeatureE";
    if (machine.image.symbols().contains(cpu_has)) {
        machine.replace(machine.image.address_of(cpu_has), [&machine] { has_feature(machine); });
    }
    for (const auto& [address, name] : machine.image.imports()) {
        machine.replace(address, [&machine, name = name] {
            const auto found = supplied.find(name);
            if (found == supplied.end()) throw Refusal("no rule covers a call of " + name);
            found->second(machine);
        });
    }
}

}  // namespace dodeca::binary
