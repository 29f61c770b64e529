// A test, and no proof: the machine code computes two multiples and their pairing, as tests/vectors
// has them. It finds a wrong constant where the proof only bounds, and needs no CPU for that code.
#include <gmpxx.h>

#include "binary/caller.hpp"
#include "binary/reals.hpp"
#include "binary/steps.hpp"

namespace dodeca::binary {
namespace {

std::vector<std::uint8_t> from_hex(const std::string& text) {
    std::vector<std::uint8_t> bytes(text.size() / 2);
    for (std::size_t k = 0; k < bytes.size(); ++k)
        bytes[k] = std::stoi(text.substr(2 * k, 2), nullptr, 16);
    return bytes;
}

void compute(Machine& m, const Entry& entry) {
    start_reals({.care = Care::concrete});
    Caller c(m);
    const u64 curve = c.room(sizeof(dodeca_curve));
    c.call("dodeca_curve_init", {curve, c.string(entry.curve.name), c.string(entry.backend)});
    const auto multiple = [&](const std::string& group, const char* factor, const char* encoding) {
        const auto bytes = from_hex(encoding);
        const std::string digits = mpz_class(factor).get_str(16);
        const auto scalar = from_hex(std::string(digits.size() % 2, '0') + digits);
        const u64 decoded = c.room(sizeof(dodeca_g2));
        const u64 point = c.room(sizeof(dodeca_g2));
        const u64 are_equal = c.numbers({0});
        c.call(group + "_decode", {curve, decoded, c.bytes(bytes), bytes.size()});
        c.call(group + "_generator", {curve, point});
        c.call(group + "_mul", {curve, point, point, c.bytes(scalar), scalar.size()});
        c.call(group + "_equal", {curve, are_equal, point, decoded});
        if (public_value(m.memory.load(are_equal, 8), "a known answer") != 1)
            throw Refusal(group + "_mul differs from its known answer");
        return point;
    };
    const auto answer = from_hex(entry.curve.gt);
    const auto require_answer = [&](u64 value, const std::string& of) {
        const u64 encoded = c.room(answer.size());
        c.call("dodeca_gt_encode", {curve, encoded, answer.size(), value});
        for (std::size_t k = 0; k < answer.size(); ++k) {
            if (public_value(m.memory.load(encoded + k, 1), "a known answer") != answer[k])
                throw Refusal(of + " differs from its known answer");
        }
    };

    const u64 p = multiple("dodeca_g1", entry.curve.a, entry.curve.g1);
    const u64 q = multiple("dodeca_g2", entry.curve.b, entry.curve.g2);
    const u64 prepared = c.room(sizeof(dodeca_g2_prepared));
    const u64 lanes = lanes_of(m.image, entry);
    const u64 values = c.room((lanes + 1) * sizeof(dodeca_gt));
    c.call("dodeca_g2_prepare", {curve, prepared, q});
    c.call("dodeca_pair_prepared", {curve, values, p, prepared});
    require_answer(values, "a prepared pairing");

    // A whole batch, and one pairing by itself.
    const u64 count = lanes == 1 ? 1 : lanes + 1;
    std::vector<u64> pairs;
    for (u64 k = 0; k < count; ++k) pairs.insert(pairs.end(), {p, q, 0});
    c.call("dodeca_pair_batch", {curve, values, c.numbers(pairs), count, 1});
    for (u64 k = 0; k < count; ++k) require_answer(values + k * sizeof(dodeca_gt), "a pairing");
}

}  // namespace

void test_answers(Steps& steps, const Image& image, const Entry& entry, const std::string& wanted) {
    check::Step step{"known answers", "test", 0, ""};
    if (step.name.find(wanted) == std::string::npos) return;
    const auto machine = Machine::of(image);
    try {
        compute(*machine, entry);
    } catch (const Refusal& refusal) {
        step.failure = explain(*machine, refusal, "");
    }
    steps.push_back(step);
}

}  // namespace dodeca::binary
