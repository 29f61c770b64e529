#include "binary/guard.hpp"

#include <array>
#include <bit>
#include <tuple>

#include "binary/caller.hpp"
#include "dodeca.h"

namespace dodeca::binary {
namespace {

struct Call {
    std::string function;
    std::vector<u64> arguments;
    bool takes_curve = true;
};

/// With the tables replaced, any numbers pass for points. dodeca_groth16_verify_many would branch
/// on what the tables write. It has the same guard as these.
void add_groth16(std::vector<Call>& calls, Caller& c, const Curve& curve) {
    const u64 size = (curve.bits + 7) / 8;
    const std::string_view name = curve.name;
    std::vector<std::uint8_t> plain(name.begin(), name.end());
    plain.resize(16);
    plain.resize(16 + 14 * size, 1);            // α, β, γ and δ
    plain.insert(plain.end(), {0, 0, 0, 1});    // IC has one point, which is infinity,
    plain.resize(plain.size() + 2 * size + 4);  // and there are no commitments.

    constexpr u64 capacity = 1U << 17U;
    const u64 key = c.zeros(capacity);
    const u64 scratch = c.zeros(capacity);
    const u64 proof = c.zeros(8 * size);
    const auto fields = std::bit_cast<std::array<std::uint8_t, sizeof(dodeca_groth16_claim)>>(
        std::array<u64, 4>{proof, 8 * size, 0, 0});
    constexpr u64 options = DODECA_GROTH16_TRUST | DODECA_GROTH16_NO_TABLES;
    calls.push_back({"dodeca_groth16_read_vartime",
                     {scratch, capacity, c.zeros(8), DODECA_GROTH16_PROOF, proof, 8 * size, 0, 0}});
    calls.push_back({"dodeca_groth16_key_init_vartime",
                     {key, capacity, c.bytes(plain), plain.size(), options, 0}});
    calls.push_back({"dodeca_groth16_verify", {key, c.bytes(fields), scratch, capacity, 0}, false});
}

/// Every function that reaches GT, the pairing or the long work on points. Zeros encode infinity.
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
    constexpr u64 capacity = 4096;
    const u64 scratch = c.zeros(capacity);
    for (const auto& [group, point, degree] : {std::tuple("g1", p, 1), {"g2", q, 2}}) {
        const auto add = [&, group = std::string(group)](const char* before, const char* after,
                                                         const std::vector<u64>& arguments) {
            calls.push_back({"dodeca_" + (before + group) + after, arguments});
        };
        const u64 coordinate = degree * size;
        add("", "_mul", {out, point, zeros, 1});
        add("", "_sum", {out, point, 1});
        add("", "_multi_mul", {out, point, 1, zeros, 1});
        add("", "_multi_mul_vartime", {out, point, 1, zeros, 1, 1, scratch, capacity});
        add("", "_multiples", {out, point, 1, zeros, 1, scratch, capacity});
        add("", "_decode", {out, zeros, 2 * coordinate});
        add("map_to_", "", {out, zeros, coordinate});
        add("hash_to_", "", {out, zeros, 1, zeros, 1});
        add("message_to_", "", {out, message, zeros, 1});
        if (curve.bits % 8 != 0 && curve.bits % 8 != 7) {  // The formats need two spare bits.
            const std::uint8_t flags = std::string_view(curve.name) == "bls12_381" ? 0x40 : 0;
            std::vector<std::uint8_t> infinity(2 * coordinate);
            infinity[0] = flags;
            add("", "_decode_as", {out, c.bytes(infinity), infinity.size(), DODECA_FORMAT_GNARK});
        }
    }
    if (std::string_view(curve.name) == "alt_bn128") {
        for (const char* function : {"dodeca_eth_ecmul", "dodeca_eth_ecmul_vartime"}) {
            calls.push_back({function, {out, DODECA_ETH_POINT_BYTES, zeros, 3 * size}});
        }
        calls.push_back({"dodeca_eth_ecpairing", {out, 32, zeros, 6 * size}});
    }
    if (const std::string_view name = curve.name; name == "alt_bn128" || name == "bls12_381") {
        add_groth16(calls, c, curve);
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
    for (const auto& [function, arguments, takes_curve] : calls_on_doubles(caller, entry.curve)) {
        // A program's linker leaves out what it does not call.
        if (!machine.image.symbols().contains(function)) continue;
        for (const u64 mode : callers_modes(machine.modes)) {
            machine.mode = known(mode);
            *entered = false;
            (caller.*(takes_curve ? &Caller::call : &Caller::call_alone))(function, arguments);
            if (!*entered) throw Refusal(function + " enters no table");
            if (!machine.mode.is_known() || machine.mode.bits != mode) {
                throw Refusal(function + " does not give the caller its modes back");
            }
        }
    }
}

}  // namespace dodeca::binary
