#include "binary/guard.hpp"

#include "binary/caller.hpp"
#include "dodeca.h"

namespace dodeca::binary {
namespace {

struct Call {
    const char* function;
    std::vector<u64> arguments;
};

/// Every function that reaches GT, the pairing or the twist's table. Zeros encode infinity.
std::vector<Call> calls_on_doubles(Caller& c, const Curve& curve) {
    const u64 size = (curve.bits + 7) / 8;
    const u64 p = c.make<dodeca_g1>("dodeca_g1_generator");
    const u64 q = c.make<dodeca_g2>("dodeca_g2_generator");
    const u64 prepared = c.make<dodeca_g2_prepared>("dodeca_g2_prepare", {q});
    const u64 gt = c.make<dodeca_gt>("dodeca_gt_identity");
    const u64 message = c.zeros(sizeof(dodeca_message));
    c.call_alone("dodeca_message_init", {message});
    constexpr u64 many = 17;  // Batches, threads and a rest.
    const u64 pairs = c.pairs(many, p, q);
    const u64 out = c.zeros(many * sizeof(dodeca_gt));
    const u64 zeros = c.zeros(12 * size);
    std::vector<Call> calls{
        {"dodeca_g2_mul", {out, q, zeros, 1}},
        {"dodeca_g2_multi_mul", {out, q, 1, zeros, 1}},
        {"dodeca_g2_decode", {out, zeros, 4 * size}},
        {"dodeca_map_to_g2", {out, zeros, 2 * size}},
        {"dodeca_hash_to_g2", {out, zeros, 1, zeros, 1}},
        {"dodeca_message_to_g2", {out, message, zeros, 1}},
        {"dodeca_gt_generator", {out}},
        {"dodeca_gt_mul", {out, gt, gt}},
        {"dodeca_gt_div", {out, gt, gt}},
        {"dodeca_gt_inv", {out, gt}},
        {"dodeca_gt_pow", {out, gt, zeros, 1}},
        {"dodeca_gt_decode", {out, zeros, 12 * size}},
        {"dodeca_gt_to_mcl", {out, gt}},
        {"dodeca_pair", {out, p, q}},
        {"dodeca_pair_prepared", {out, p, prepared}},
        {"dodeca_pair_batch", {out, pairs, many, 2}},
        {"dodeca_pair_product", {out, pairs, many}},
        {"dodeca_pairing_check", {out, pairs, many}},
        {"dodeca_pair_product_encoded", {out, zeros, 6 * size, pairs, 1}},
        {"dodeca_pairing_check_encoded", {out, zeros, 6 * size, pairs, 1}},
    };
    if (std::string_view(curve.name) == "alt_bn128") {
        calls.push_back({"dodeca_g2_decode_as", {out, zeros, 4 * size, DODECA_FORMAT_GNARK}});
        calls.push_back({"dodeca_eth_ecpairing", {out, 32, zeros, 6 * size}});
    }
    return calls;
}

/// The right modes, each of their bits wrong alone, and all of them wrong.
std::vector<u64> callers_modes(const Machine::Modes& modes) {
    std::vector<u64> all{modes.right, modes.right ^ modes.bits};
    for (u64 rest = modes.bits; rest != 0; rest &= rest - 1)
        all.push_back(modes.right ^ (rest & (0 - rest)));
    return all;
}

}  // namespace

void prove_guards(Machine& machine, const Entry& entry) {
    const auto entered = std::make_shared<bool>();
    for (const Entry& other : entries_in(machine.image)) {
        if (other.curve.name != entry.curve.name) continue;
        for (const TableCall& call : calls_of(machine.image, other)) {
            machine.replace(call.function, [&machine, entered] {
                machine.require_right_mode();
                *entered = true;
                machine.result(1) = known(all_bits);  // Every test succeeds.
                machine.give(known(all_bits));
            });
        }
    }
    Caller caller(machine, entry.curve.name, entry.backend);
    for (const auto& [function, arguments] : calls_on_doubles(caller, entry.curve)) {
        // A program's linker leaves out what it does not call.
        if (!machine.image.symbols().contains(function)) continue;
        for (const u64 mode : callers_modes(machine.modes)) {
            machine.mode = known(mode);
            *entered = false;
            caller.call(function, arguments);
            if (!*entered) throw Refusal(std::string(function) + " enters no table");
            if (!machine.mode.is_known() || machine.mode.bits != mode) {
                throw Refusal(std::string(function) + " does not give the caller its modes back");
            }
        }
    }
}

}  // namespace dodeca::binary
