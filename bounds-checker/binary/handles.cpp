#include "binary/handles.hpp"

#include <utility>

namespace dodeca::binary {

u64 Handles::copy_of(const std::string& name, u64 bytes, const std::function<u64(u64)>& make) {
    if (!made_.contains(name)) {
        const Data data = std::exchange(data_, Data::is_public);
        const u64 address = c_.room(bytes);
        const u64 status = make(address);
        data_ = data;
        if (status == DODECA_ERROR_UNSUPPORTED_CURVE) throw Unsupported();
        if (status != DODECA_OK)
            throw Refusal("making " + name + " gives the status " + std::to_string(status));
        const Word* const words = m_.memory.words_at(address, bytes / 8);
        made_[name].assign(words, words + bytes / 8);
    }
    return c_.words(made_[name]);
}

bool Handles::is_default() {
    if (!is_default_) {
        const u64 name = c_.result_of("dodeca_backend_at", {c_.string(entry_.curve.name), 0});
        const auto text = m_.image.bytes_at(name);
        is_default_ = entry_.backend == std::string(text.begin(), std::ranges::find(text, 0));
    }
    return *is_default_;
}

u64 Handles::curve(bool by_default) {
    return copy_of(
        by_default ? "the default curve" : "a curve", sizeof(dodeca_curve), [&](u64 out) {
            const u64 backend = by_default ? 0 : c_.string(entry_.backend);
            return c_.result_of("dodeca_curve_init", {out, c_.string(entry_.curve.name), backend});
        });
}

u64 Handles::scheme(u64 kind, u64 keys, u64 hash) {
    const std::string name = "scheme " + std::to_string(100 * kind + 10 * keys + hash);
    return copy_of(name, sizeof(dodeca_bls), [&](u64 out) {
        return c_.result_of("dodeca_bls_init", {curve(), out, kind, keys, hash, c_.string("T"), 1});
    });
}

u64 Handles::eth() {
    scheme(DODECA_BLS_BASIC, DODECA_BLS_KEYS_IN_G1, 0);  // It serves the same two curves.
    return copy_of("a dodeca_eth", sizeof(dodeca_eth), [&](u64 out) {
        return c_.result_of("dodeca_eth_init", {out, c_.string(entry_.backend)});
    });
}

/// With stand-ins for the tables, any numbers pass for points.
std::vector<std::uint8_t> Handles::plain_groth16_key() const {
    const u64 size = entry_.curve.field_bytes();
    const std::string_view name = entry_.curve.name;
    std::vector<std::uint8_t> plain(name.begin(), name.end());
    plain.resize(16);
    plain.resize(16 + 14 * size, 1);          // α, β, γ and δ
    plain.insert(plain.end(), {0, 0, 0, 3});  // IC, for two inputs
    plain.resize(plain.size() + 6 * size, 1);
    plain.resize(plain.size() + 4);  // There are no commitments.
    return plain;
}

u64 Handles::groth16_key() {
    constexpr u64 capacity = 1U << 17U;
    return copy_of("a key of Groth16", capacity, [&](u64 out) {
        const auto plain = plain_groth16_key();
        return c_.result_of("dodeca_groth16_key_init_vartime",
                            {curve(), out, capacity, c_.bytes(plain), plain.size(),
                             DODECA_GROTH16_TRUST | DODECA_GROTH16_NO_TABLES, 0});
    });
}

/// As `tag_of` in dispatch/objects.hpp, a tag holds the size in its high half.
u64 Handles::tag(u64 size) {
    const u64 point = copy_of("a point", sizeof(dodeca_g1), [&](u64 out) {
        return c_.result_of("dodeca_g1_identity", {curve(), out});
    });
    return public_value(m_.memory.load(point, 8), "a tag") + ((size - sizeof(dodeca_g1)) << 32U);
}

}  // namespace dodeca::binary
