// What a dodeca_bls holds: the draft's ciphersuite.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "protocol/hashing.hpp"

namespace dodeca::bls {

using api::Bytes;
using api::Engine;
using api::Number;

/// A tag for hashing to a group, no longer than RFC 9380 takes it.
struct Tag {
    std::array<std::uint8_t, longest_tag> room{};
    std::uint8_t size = 0;

    Tag(Hash::Kind hash, Bytes start, Bytes rest) {
        if (start.size() + rest.size() > room.size()) {
            append(start_of_long_tag(hash).add(start).add(rest).digest());
        } else {
            append(start);
            append(rest);
        }
    }

    [[nodiscard]] Bytes bytes() const { return Bytes(room).first(size); }

   private:
    void append(Bytes more) {
        std::ranges::copy(more, room.begin() + size);
        size += more.size();
    }
};

/// The draft's tag on BLS12-381. It names the group of the signatures.
inline std::string_view standard_tag(dodeca_bls_kind kind, dodeca_bls_keys keys) {
    constexpr std::array<std::array<std::string_view, 3>, 2> tags{{
        {"BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_NUL_",
         "BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_AUG_",
         "BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_"},
        {"BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_",
         "BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_AUG_",
         "BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_POP_"},
    }};
    return tags[keys - DODECA_BLS_KEYS_IN_G1][kind - DODECA_BLS_BASIC];
}

/// It always differs from `tag`. Otherwise whoever signed their key as a message would give away a
/// proof.
inline Tag tag_of_possession(Hash::Kind hash, Bytes tag) {
    const Bytes usual = bytes_of("BLS_SIG_");
    const bool is_usual = std::ranges::equal(tag.first(std::min(tag.size(), usual.size())), usual);
    return {hash, bytes_of("BLS_POP_"), tag.subspan(is_usual ? usual.size() : 0)};
}

struct Suite {
    static constexpr std::uint64_t right_mark = 0x626c737375697465;  // "blssuite" in ASCII

    std::uint64_t mark;
    dodeca_curve curve;
    dodeca_bls_kind kind;
    dodeca_bls_keys keys;
    Hash::Kind hash;
    Tag of_messages, of_possession;
    dodeca_format format;
    std::array<std::uint32_t, 5> spare{};
};

}  // namespace dodeca::bls
