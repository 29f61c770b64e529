// The C entry points that verify BLS signatures, in variable time.
#include <algorithm>
#include <span>

#include "api/bls.hpp"
#include "bls/verify.hpp"
#include "bls/verify_many.hpp"
#include "dodeca.h"

namespace dodeca::bls {
namespace {

template <class Key>
std::size_t scratch_for(const Scheme<Key>& scheme, std::size_t count) {
    if (count > api::longest_list) return SIZE_MAX;
    api::Scratch of_aggregate;
    api::Scratch of_batch;
    const AggregateVerifier<Key> aggregate(scheme, of_aggregate, count);
    const BatchVerifier<Key> batch(scheme, of_batch, count);
    return std::max(of_aggregate.size(), of_batch.size());
}

/// Returns `body(verifier)`, if the list and the scratch are in order.
template <template <class> class Verifier, class Body>
Fault with_verifier(const dodeca_bls* opaque, const void* list, std::size_t count, void* memory,
                    std::size_t capacity, Body body) {
    if ((list == nullptr && count != 0) || (memory == nullptr && capacity != 0))
        return {DODECA_ERROR_NULL};
    return with_scheme(opaque, Data::is_public, [&]<class Key>(const Scheme<Key>& scheme) -> Fault {
        if (count == 0) return {DODECA_ERROR_EMPTY_LIST};
        if (count > api::longest_list || capacity < scratch_for(scheme, count))
            return {DODECA_ERROR_SHORT_BUFFER};
        api::Scratch scratch(memory);
        Verifier<Key> verifier(scheme, scratch, count);
        return body(verifier);
    });
}

/// Returns `body(scheme)`, if that is the scheme with proofs of possession.
template <class Body>
Fault with_possession(const dodeca_bls* opaque, Body body) {
    return with_scheme(opaque, Data::is_public, [&](const auto& scheme) {
        return scheme.suite.kind == DODECA_BLS_POP ? body(scheme)
                                                   : Fault{DODECA_ERROR_OTHER_SCHEME};
    });
}

}  // namespace
}  // namespace dodeca::bls

namespace api = dodeca::api;
namespace bls = dodeca::bls;
using bls::Fault;

dodeca_status dodeca_bls_verify(const dodeca_bls* scheme, const dodeca_bls_claim* claim,
                                size_t* culprit) {
    if (claim == nullptr) return DODECA_ERROR_NULL;
    const auto body = [&](const auto& it) { return bls::verify(it, *claim); };
    return bls::report(bls::with_scheme(scheme, bls::Data::is_public, body), culprit);
}

dodeca_status dodeca_bls_verify_possession(const dodeca_bls* scheme, const dodeca_bls_point* key,
                                           const dodeca_bls_point* proof, size_t* culprit) {
    if (key == nullptr || proof == nullptr) return DODECA_ERROR_NULL;
    const auto body = [&](const auto& it) { return bls::verify_possession(it, *key, *proof); };
    return bls::report(bls::with_possession(scheme, body), culprit);
}

dodeca_status dodeca_bls_fast_aggregate_verify(const dodeca_bls* scheme,
                                               const dodeca_bls_point* keys, size_t count,
                                               const uint8_t* message, size_t message_length,
                                               const dodeca_bls_point* signature, size_t* culprit) {
    if ((keys == nullptr && count != 0) || (message == nullptr && message_length != 0) ||
        signature == nullptr) {
        return DODECA_ERROR_NULL;
    }
    const auto body = [&](const auto& it) {
        return bls::fast_aggregate_verify(it, {keys, count}, {message, message_length}, *signature);
    };
    return bls::report(bls::with_possession(scheme, body), culprit);
}

size_t dodeca_bls_scratch(const dodeca_bls* scheme, size_t count) {
    size_t size = 0;
    bls::with_scheme(scheme, bls::Data::is_public, [&](const auto& it) {
        size = bls::scratch_for(it, count);
        return Fault{};
    });
    return size;
}

dodeca_status dodeca_bls_aggregate_verify(const dodeca_bls* scheme, const dodeca_bls_signed* list,
                                          size_t count, const dodeca_bls_point* signature,
                                          void* scratch, size_t capacity, size_t* culprit) {
    if (signature == nullptr) return DODECA_ERROR_NULL;
    const auto body = [&](auto& verifier) { return verifier.verify({list, count}, *signature); };
    return bls::report(
        bls::with_verifier<bls::AggregateVerifier>(scheme, list, count, scratch, capacity, body),
        culprit);
}

dodeca_status dodeca_bls_verify_many(const dodeca_bls* scheme, dodeca_status* verdicts,
                                     const dodeca_bls_claim* claims, size_t count,
                                     const uint8_t* seed, void* scratch, size_t capacity) {
    if (verdicts == nullptr && count != 0) return DODECA_ERROR_NULL;
    const auto body = [&]<class Verifier>(Verifier& verifier) {
        const std::optional<api::Seed> own = api::seed_from(seed);
        if (!own) return Fault{DODECA_ERROR_NO_RANDOMNESS};
        for (std::size_t done = 0; done < count; done += Verifier::group_size) {
            const std::size_t now = std::min(Verifier::group_size, count - done);
            verifier.verify_group({claims + done, now}, verdicts + done, *own);
        }
        return Fault{};
    };
    const Fault fault =
        bls::with_verifier<bls::BatchVerifier>(scheme, claims, count, scratch, capacity, body);
    return api::summary_of({verdicts, count}, fault.status, DODECA_ERROR_WRONG_SIGNATURE);
}
