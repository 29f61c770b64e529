// KeyGen of the draft on BLS signatures, §2.3: HKDF (RFC 5869) with SHA-256, in constant time.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>

#include "base/sha256.hpp"
#include "bls/suite.hpp"
#include "encoding/members.hpp"

namespace dodeca::bls {

/// HMAC of RFC 2104, of the pieces end to end.
inline Sha256::Digest hmac(const Sha256::Digest& key, std::initializer_list<Bytes> pieces) {
    const auto keyed = [&](std::uint8_t pad) {
        std::array<std::uint8_t, Sha256::block_size> block{};
        std::ranges::copy(key, block.begin());
        for (std::uint8_t& byte : block) byte ^= pad;
        return Sha256().add(block);
    };
    Sha256 inner = keyed(0x36);
    for (const Bytes piece : pieces) inner.add(piece);
    return keyed(0x5c).add(inner.digest()).digest();
}

/// A secret that is not 0. A second round is as unlikely as guessing the secret.
inline Number secret_from(const api::CurveRecord& curve, Bytes seed, Bytes info) {
    constexpr std::uint8_t length = 48;  // The draft's L, which is the same on both curves.
    using Octets = std::initializer_list<std::uint8_t>;
    Sha256::Digest salt = Sha256().add(bytes_of("BLS-SIG-KEYGEN-SALT-")).digest();
    for (;; salt = Sha256().add(salt).digest()) {
        const Sha256::Digest key = hmac(salt, {seed, Octets{0}});
        const Sha256::Digest first = hmac(key, {info, Octets{0, length, 1}});
        const Sha256::Digest second = hmac(key, {first, info, Octets{0, length, 2}});
        std::array<std::uint8_t, length> uniform{};
        std::copy_n(second.begin(), length - first.size(),
                    std::ranges::copy(first, uniform.begin()).out);
        const Number secret = api::read_scalar(curve, uniform);
        if (!api::verdict(is_zero(secret))) return secret;
    }
}

}  // namespace dodeca::bls
