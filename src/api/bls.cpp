// The C entry points of BLS signatures that take constant time.
#include "api/bls.hpp"

#include <algorithm>
#include <bit>
#include <string_view>
#include <utility>

#include "bls/keygen.hpp"
#include "dodeca.h"
#include "protocol/weights.hpp"

namespace dodeca::bls {
namespace {

template <class Key, class Object>
Fault write(const Scheme<Key>& scheme, std::uint8_t* out, std::size_t capacity,
            const Object& point) {
    const Compressed compressed = scheme.compressed(point);
    if (capacity < compressed.size) return {DODECA_ERROR_SHORT_BUFFER};
    std::ranges::copy(compressed.bytes(), out);
    return {};
}

enum class Schemes : std::uint8_t { any, with_possession };

/// Writes the point `body(scheme, number)`, for the number of the secret.
template <class Body>
dodeca_status with_secret(const dodeca_bls* opaque, Schemes fitting, std::uint8_t* out,
                          std::size_t capacity, const dodeca_scalar* secret, Body body) {
    if (out == nullptr) return DODECA_ERROR_NULL;
    const auto checked = [&](const auto& scheme) -> Fault {
        if (fitting == Schemes::with_possession && scheme.suite.kind != DODECA_BLS_POP)
            return {DODECA_ERROR_OTHER_SCHEME};
        if (const Fault fault{api::check_tag(*scheme.engine.curve, secret)}) return fault;
        const Number number = api::numbers_of(*secret)[0];
        if (api::verdict(is_zero(number))) return {DODECA_ERROR_ZERO_SECRET};
        return write(scheme, out, capacity, body(scheme, number));
    };
    return with_scheme(opaque, Data::is_secret, checked).status;
}

}  // namespace
}  // namespace dodeca::bls

namespace api = dodeca::api;
namespace bls = dodeca::bls;
using bls::Fault;

dodeca_status dodeca_bls_init(const dodeca_curve* curve, dodeca_bls* out, dodeca_bls_kind kind,
                              dodeca_bls_keys keys, dodeca_hash hash, const uint8_t* tag,
                              size_t tag_length) {
    if (curve == nullptr || out == nullptr || (tag == nullptr && tag_length != 0))
        return DODECA_ERROR_NULL;
    const auto engine = api::engine_of(*curve);
    if (!engine) return DODECA_ERROR_BAD_OBJECT;
    if (api::lambda_of(*engine->curve) == nullptr) return DODECA_ERROR_UNSUPPORTED_CURVE;
    if (kind < DODECA_BLS_BASIC || kind > DODECA_BLS_POP || keys < DODECA_BLS_KEYS_IN_G1 ||
        keys > DODECA_BLS_KEYS_IN_G2) {
        return DODECA_ERROR_UNKNOWN_SCHEME;
    }
    if (!api::is_known(hash)) return DODECA_ERROR_UNKNOWN_HASH;

    const bool is_bls12 = std::string_view(engine->curve->name) == "bls12_381";
    const bool is_standard = tag == nullptr && is_bls12 && hash == DODECA_HASH_SHA256;
    const api::Bytes text =
        is_standard ? dodeca::bytes_of(bls::standard_tag(kind, keys)) : api::Bytes(tag, tag_length);
    if (text.empty()) return DODECA_ERROR_EMPTY_TAG;
    const dodeca::Hash::Kind by = api::kind_of(hash);
    *out = std::bit_cast<dodeca_bls>(bls::Suite{
        bls::Suite::right_mark, *curve, kind, keys, by, bls::Tag(by, {}, text),
        bls::tag_of_possession(by, text), is_bls12 ? DODECA_FORMAT_ZCASH : DODECA_FORMAT_DODECA});
    return DODECA_OK;
}

dodeca_status dodeca_bls_scheme_info(const dodeca_bls* scheme, dodeca_bls_info* out) {
    if (out == nullptr) return DODECA_ERROR_NULL;
    const auto body = [&]<class Key>(const bls::Scheme<Key>& it) {
        using Signature = typename bls::Scheme<Key>::Signature;
        *out = {it.template size_of<Key>(), it.template size_of<Signature>(), it.suite.format};
        return Fault{};
    };
    return bls::with_scheme(scheme, bls::Data::is_public, body).status;
}

dodeca_status dodeca_bls_keygen(const dodeca_bls* scheme, dodeca_scalar* out, const uint8_t* seed,
                                size_t seed_length, const uint8_t* info, size_t info_length) {
    if (out == nullptr || (seed == nullptr && seed_length != 0) ||
        (info == nullptr && info_length != 0)) {
        return DODECA_ERROR_NULL;
    }
    const auto body = [&](const auto& it) {
        if (seed_length < DODECA_BLS_MIN_SEED_BYTES) return Fault{DODECA_ERROR_SHORT_SEED};
        const api::CurveRecord& curve = *it.engine.curve;
        *out = api::make_object<dodeca_scalar>(
            curve, {bls::secret_from(curve, {seed, seed_length}, {info, info_length})});
        return Fault{};
    };
    return bls::with_scheme(scheme, bls::Data::is_secret, body).status;
}

dodeca_status dodeca_bls_public_key(const dodeca_bls* scheme, uint8_t* out, size_t capacity,
                                    const dodeca_scalar* secret) {
    const auto body = [](const auto& it, const api::Number& x) { return it.public_key(x); };
    return bls::with_secret(scheme, bls::Schemes::any, out, capacity, secret, body);
}

dodeca_status dodeca_bls_sign(const dodeca_bls* scheme, uint8_t* out, size_t capacity,
                              const dodeca_scalar* secret, const uint8_t* message,
                              size_t message_length) {
    if (message == nullptr && message_length != 0) return DODECA_ERROR_NULL;
    const auto body = [&](const auto& it, const api::Number& x) {
        return it.sign(x, {message, message_length});
    };
    return bls::with_secret(scheme, bls::Schemes::any, out, capacity, secret, body);
}

dodeca_status dodeca_bls_prove_possession(const dodeca_bls* scheme, uint8_t* out, size_t capacity,
                                          const dodeca_scalar* secret) {
    const auto body = [](const auto& it, const api::Number& x) { return it.prove_possession(x); };
    return bls::with_secret(scheme, bls::Schemes::with_possession, out, capacity, secret, body);
}

dodeca_status dodeca_bls_decode_key(const dodeca_bls* scheme, dodeca_g1* g1, dodeca_g2* g2,
                                    const uint8_t* bytes, size_t length) {
    const auto body = [&]<class Key>(const bls::Scheme<Key>& it) {
        Key* const out = std::get<Key*>(std::pair(g1, g2));
        if (out == nullptr) return Fault{DODECA_ERROR_NULL};
        Key key;
        const Fault fault{it.read(key, {bytes, length, nullptr})};
        if (!fault) *out = key;
        return fault;
    };
    return bls::with_scheme(scheme, bls::Data::is_secret, body).status;
}

dodeca_status dodeca_bls_aggregate(const dodeca_bls* scheme, uint8_t* out, size_t capacity,
                                   const dodeca_bls_point* signatures, size_t count,
                                   size_t* culprit) {
    if (out == nullptr || (signatures == nullptr && count != 0)) return DODECA_ERROR_NULL;
    const auto body = [&]<class Key>(const bls::Scheme<Key>& it) {
        typename bls::Scheme<Key>::Signature sum;
        const Fault fault = it.sum(sum, {signatures, count});
        return fault ? fault : bls::write(it, out, capacity, sum);
    };
    return bls::report(bls::with_scheme(scheme, bls::Data::is_secret, body), culprit);
}
