// Verifying one signature S, of the messages mᵢ under the keys Kᵢ, in variable time:
//
//     e(K₁, H(m₁)) ⋯ e(Kₙ, H(mₙ)) · e(−G, S) = 1.
//
// Where the keys lie in G2, each pairing has its arguments the other way round.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>
#include <numeric>
#include <span>
#include <type_traits>
#include <utility>

#include "bls/scheme.hpp"
#include "protocol/encoded_pairs.hpp"
#include "protocol/scratch.hpp"

namespace dodeca::bls {

inline dodeca_pair_input pair_of(const dodeca_g1& p, const dodeca_g2& q) {
    return {&p, &q, nullptr};
}
inline dodeca_pair_input pair_of(const dodeca_g2& q, const dodeca_g1& p) { return pair_of(p, q); }

inline Bytes message_of(const dodeca_bls_signed& item) {
    return {item.message, item.message_length};
}

inline bool lacks_message(const dodeca_bls_signed& item) {
    return item.message == nullptr && item.message_length != 0;
}

inline Fault verdict_on(const api::PairingProduct& product) {
    return {product.is_one().bits != 0 ? DODECA_OK : DODECA_ERROR_WRONG_SIGNATURE};
}

/// The equation with one key.
template <class Key>
struct Equation {
    using Signature = typename Scheme<Key>::Signature;

    Key key;
    Signature signature, hash;

    Fault read(const Scheme<Key>& scheme, const dodeca_bls_point& given_key,
               const dodeca_bls_point& given_signature, Tests tests) {
        if (const Fault fault{scheme.read(key, given_key, tests), 0}) return fault;
        if (const Fault fault{scheme.read(signature, given_signature, tests), 1}) return fault;
        return {};
    }
};

/// `hash_for(key)` is the point that was signed. One of the key and the signature lies in G2. It
/// goes first, and if it came as bytes, its Miller loop tests it.
template <class Key, class HashFor>
Fault verify_one(const Scheme<Key>& scheme, const dodeca_bls_point& key,
                 const dodeca_bls_point& signature, HashFor hash_for) {
    Equation<Key> equation;
    if (!equation.read(scheme, key, signature, Tests::by_loop)) {
        equation.hash = hash_for(equation.key);
        const Key minus_g = api::minus_generator<Key>(scheme.engine);
        std::array pairs{pair_of(equation.key, equation.hash),
                         pair_of(minus_g, equation.signature)};
        constexpr bool key_is_in_g2 = std::is_same_v<Key, dodeca_g2>;
        if (!key_is_in_g2) std::swap(pairs[0], pairs[1]);
        const bool is_tested = (key_is_in_g2 ? key : signature).object != nullptr;

        api::TwistPoint end;
        api::PairingProduct product(scheme.engine);
        product.take(pairs, api::Ends(&end, is_tested ? 0 : 1));
        if (is_tested || api::passes_by_loop(scheme.engine, *pairs[0].q, end).bits != 0)
            return verdict_on(product);
    }
    const Fault first = equation.read(scheme, key, signature, Tests::all);
    return first ? first : Fault{DODECA_ERROR_WRONG_SIGNATURE};
}

template <class Key>
Fault verify(const Scheme<Key>& scheme, const dodeca_bls_claim& claim) {
    if (lacks_message(claim.what)) return {DODECA_ERROR_NULL};
    return verify_one(scheme, claim.what.key, claim.signature, [&](const Key& key) {
        return scheme.hash_of_message(key, message_of(claim.what));
    });
}

template <class Key>
Fault verify_possession(const Scheme<Key>& scheme, const dodeca_bls_point& key,
                        const dodeca_bls_point& proof) {
    return verify_one(scheme, key, proof, [&](const Key& it) { return scheme.hash_of_key(it); });
}

/// With one message, the keys add up to one.
template <class Key>
Fault fast_aggregate_verify(const Scheme<Key>& scheme, std::span<const dodeca_bls_point> keys,
                            Bytes message, const dodeca_bls_point& signature) {
    Key sum;
    if (const Fault fault = scheme.sum(sum, keys)) return fault;
    if (api::is_infinity_vartime(sum)) {
        typename Scheme<Key>::Signature unused;
        const Fault malformed{scheme.read(unused, signature), keys.size()};
        return malformed ? malformed : Fault{DODECA_ERROR_WRONG_SIGNATURE};
    }
    const dodeca_bls_signed what{{nullptr, 0, &sum}, message.data(), message.size()};
    const Fault fault = verify(scheme, {what, signature});
    return fault.culprit == Fault::nobody ? fault : Fault{fault.status, keys.size()};
}

/// The equation with many keys. Its pairs wait in the scratch, a round at a time.
template <class Key>
class AggregateVerifier {
    using Signature = typename Scheme<Key>::Signature;
    using List = std::span<const dodeca_bls_signed>;

   public:
    AggregateVerifier(const Scheme<Key>& scheme, api::Scratch& scratch, std::size_t count)
        : scheme_(scheme),
          keys_(scratch.take<Key>(round)),
          hashes_(scratch.take<Signature>(round)),
          pairs_(scratch.take<dodeca_pair_input>(round)),
          order_(scratch.take<std::size_t>(scheme.suite.kind == DODECA_BLS_BASIC ? count : 0)) {}

    Fault verify(List list, const dodeca_bls_point& signature) {
        if (list.empty()) return {DODECA_ERROR_EMPTY_LIST};
        if (std::ranges::any_of(list, lacks_message)) return {DODECA_ERROR_NULL};
        const bool repeats = scheme_.suite.kind == DODECA_BLS_BASIC && repeats_a_message(list);

        api::PairingProduct product(scheme_.engine);
        std::size_t waiting = 0;
        for (std::size_t k = 0; k < list.size(); ++k) {
            if (const Fault fault{scheme_.read(keys_[waiting], list[k].key), k}) return fault;
            if (repeats) continue;
            hashes_[waiting] = scheme_.hash_of_message(keys_[waiting], message_of(list[k]));
            pairs_[waiting] = pair_of(keys_[waiting], hashes_[waiting]);
            if (++waiting == round) product.take(pairs_.first(std::exchange(waiting, 0)));
        }
        if (const Fault fault{scheme_.read(hashes_[waiting], signature), list.size()}) return fault;
        if (repeats) return {DODECA_ERROR_REPEATED_MESSAGE};
        keys_[waiting] = api::minus_generator<Key>(scheme_.engine);
        pairs_[waiting] = pair_of(keys_[waiting], hashes_[waiting]);
        product.take(pairs_.first(waiting + 1));
        return verdict_on(product);
    }

   private:
    static constexpr std::size_t round = 64;

    /// A signer who may repeat another's message can choose a key that cancels the other's.
    bool repeats_a_message(List list) {
        const auto precedes = [&](std::size_t j, std::size_t k) {
            const Bytes a = message_of(list[j]);
            const Bytes b = message_of(list[k]);
            if (a.size() != b.size() || a.empty()) return a.size() < b.size();
            return std::memcmp(a.data(), b.data(), a.size()) < 0;
        };
        std::iota(order_.begin(), order_.end(), 0);
        std::ranges::make_heap(order_, precedes);
        std::ranges::sort_heap(order_, precedes);
        const auto are_equal = [&](std::size_t j, std::size_t k) { return !precedes(j, k); };
        return std::ranges::adjacent_find(order_, are_equal) != order_.end();
    }

    const Scheme<Key>& scheme_;
    std::span<Key> keys_;
    std::span<Signature> hashes_;
    std::span<dodeca_pair_input> pairs_;
    std::span<std::size_t> order_;
};

}  // namespace dodeca::bls
