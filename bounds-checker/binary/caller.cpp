#include "binary/caller.hpp"

#include "dodeca.h"

namespace dodeca::binary {

Caller::Caller(Machine& machine, const std::string& curve, const std::string& backend)
    : m_(machine), curve_(zeros(sizeof(dodeca_curve))) {
    const auto string = [&](const std::string& text) {
        return bytes({reinterpret_cast<const std::uint8_t*>(text.c_str()), text.size() + 1});
    };
    call("dodeca_curve_init", {string(curve), string(backend)});
}

u64 Caller::bytes(std::span<const std::uint8_t> content) {
    const u64 address = m_.memory.allocate(content.size());
    for (std::size_t k = 0; k < content.size(); ++k)
        m_.memory.store(address + k, 1, known(content[k]));
    return address;
}

u64 Caller::pairs(u64 count, u64 p, u64 q) {
    const u64 first = zeros(count * sizeof(dodeca_pair_input));
    for (u64 k = 0; k < count; ++k) {
        m_.memory.store(first + k * sizeof(dodeca_pair_input) + offsetof(dodeca_pair_input, p), 8,
                        known(p));
        m_.memory.store(first + k * sizeof(dodeca_pair_input) + offsetof(dodeca_pair_input, q), 8,
                        known(q));
    }
    return first;
}

void Caller::call(const std::string& function, const std::vector<u64>& arguments) {
    std::vector<u64> all{curve_};
    all.insert(all.end(), arguments.begin(), arguments.end());
    call_alone(function, all);
}

void Caller::call_alone(const std::string& function, const std::vector<u64>& arguments) {
    std::vector<Word> words;
    words.reserve(arguments.size());
    for (const u64 x : arguments) words.push_back(known(x));
    m_.call(m_.image.address_of(function), words);
    const u64 status = public_value(field(m_.result(0), 0, 32), "a status");
    if (status != DODECA_OK)
        throw Refusal(function + " returns the status " + std::to_string(status));
}

}  // namespace dodeca::binary
