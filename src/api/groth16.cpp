// The C entry points of Groth16's verifier.
#include <algorithm>
#include <span>

#include "api/call.hpp"
#include "dodeca.h"
#include "groth16/reading.hpp"
#include "groth16/verifier.hpp"

namespace dodeca::groth16 {
namespace {

constexpr unsigned all_options = DODECA_GROTH16_TRUST | DODECA_GROTH16_NO_TABLES;

/// Runs `body` under the guard, and tells the caller what it returns.
template <class Body>
dodeca_status report(dodeca_groth16_fault* out, Body body) {
    const api::FloatGuard guard;
    const Fault fault = api::wiped(0, body);
    if (out != nullptr) *out = fault;
    return fault.status;
}

/// A null curve is in order.
dodeca_status check_curve(const dodeca_curve* curve) {
    if (curve == nullptr) return DODECA_OK;
    const std::optional<Engine> engine = api::engine_of(*curve);
    if (!engine) return DODECA_ERROR_BAD_OBJECT;
    return curve_of(*engine) != nullptr ? DODECA_OK : DODECA_ERROR_UNSUPPORTED_CURVE;
}

bool is_aligned(const dodeca_groth16_key* key) {
    return reinterpret_cast<std::uintptr_t>(key) % 8 == 0;
}

std::optional<Engine> engine_at(const dodeca_groth16_key* key) {
    return key != nullptr && is_aligned(key) ? engine_of(*key) : std::nullopt;
}

std::size_t scratch_for(const Key& key, std::size_t count) {
    Scratch measure;
    const Verifier verifier(key, measure, count);
    return measure.size();
}

/// Returns `body(verifier)`, if the key and the scratch are in order for so many claims.
template <class Body>
Fault with_verifier(const dodeca_groth16_key* head, const void* claims, std::size_t count,
                    void* memory, std::size_t capacity, Body body) {
    if (head == nullptr || (claims == nullptr && count != 0) ||
        (memory == nullptr && capacity != 0)) {
        return Fault(DODECA_ERROR_NULL);
    }
    const std::optional<Engine> engine = engine_at(head);
    if (!engine) return Fault(DODECA_ERROR_BAD_OBJECT);
    const Key key(*head, *engine);
    if (const std::size_t size = scratch_for(key, count); capacity < size) {
        return Fault(DODECA_ERROR_SHORT_BUFFER).with_counts(size, capacity);
    }
    Scratch scratch(memory);
    Verifier verifier(key, scratch, count);
    return body(verifier);
}

}  // namespace
}  // namespace dodeca::groth16

namespace api = dodeca::api;
namespace groth16 = dodeca::groth16;
using groth16::Fault;

dodeca_status dodeca_groth16_read_vartime(const dodeca_curve* curve, uint8_t* out, size_t capacity,
                                          size_t* written, dodeca_groth16_part part,
                                          const uint8_t* bytes, size_t length, dodeca_format likely,
                                          dodeca_groth16_fault* fault) {
    return groth16::report(fault, [&] {
        if (written == nullptr || (out == nullptr && capacity != 0) ||
            (bytes == nullptr && length != 0)) {
            return Fault(DODECA_ERROR_NULL);
        }
        if (static_cast<unsigned>(part) > DODECA_GROTH16_INPUTS) {
            return Fault(DODECA_ERROR_UNKNOWN_OPTION);
        }
        if (static_cast<unsigned>(likely) > DODECA_FORMAT_ARKWORKS) {
            return Fault(DODECA_ERROR_UNKNOWN_FORMAT);
        }
        if (const Fault unfit(groth16::check_curve(curve)); unfit) return unfit;

        const auto engine = curve != nullptr ? api::engine_of(*curve) : std::nullopt;
        const groth16::File file{
            part, {bytes, length}, std::array{"", "gnark", "arkworks"}[likely]};
        const auto reading = groth16::read(engine ? &*engine : nullptr, file, {out, capacity});
        if (reading.fault) return reading.fault;
        if (capacity < reading.plain_bytes) {
            return Fault(DODECA_ERROR_SHORT_BUFFER).with_counts(reading.plain_bytes, capacity);
        }
        *written = reading.plain_bytes;
        return reading.fault;
    });
}

size_t dodeca_groth16_key_size(const uint8_t* bytes, size_t length, unsigned options) {
    return groth16::size_of_key({bytes, bytes != nullptr ? length : 0}, options);
}

dodeca_status dodeca_groth16_key_init_vartime(const dodeca_curve* curve, dodeca_groth16_key* out,
                                              size_t capacity, const uint8_t* bytes, size_t length,
                                              unsigned options, dodeca_groth16_fault* fault) {
    return groth16::report(fault, [&] {
        if (out == nullptr) return Fault(DODECA_ERROR_NULL);
        if (!groth16::is_aligned(out)) return Fault(DODECA_ERROR_BAD_OBJECT);
        if (capacity >= sizeof out->tag) out->tag = 0;
        if (capacity < sizeof *out) return Fault(DODECA_ERROR_SHORT_BUFFER);
        if (bytes == nullptr && length != 0) return Fault(DODECA_ERROR_NULL);
        if ((options & ~groth16::all_options) != 0) return Fault(DODECA_ERROR_UNKNOWN_OPTION);
        if (const Fault unfit(groth16::check_curve(curve)); unfit) return unfit;
        return groth16::make_key(curve, *out, capacity, {bytes, length}, options);
    });
}

dodeca_status dodeca_groth16_key_info(const dodeca_groth16_key* key, dodeca_groth16_info* out) {
    if (key == nullptr || out == nullptr) return DODECA_ERROR_NULL;
    if (!groth16::engine_at(key)) return DODECA_ERROR_BAD_OBJECT;
    *out = {key->curve, key->inputs, key->commitments};
    return DODECA_OK;
}

size_t dodeca_groth16_scratch(const dodeca_groth16_key* key, size_t count) {
    const auto engine = groth16::engine_at(key);
    return engine ? groth16::scratch_for({*key, *engine}, count) : 0;
}

dodeca_status dodeca_groth16_verify(const dodeca_groth16_key* key,
                                    const dodeca_groth16_claim* claim, void* scratch,
                                    size_t capacity, dodeca_groth16_fault* fault) {
    const auto body = [&](groth16::Verifier& verifier) { return verifier.verify(*claim); };
    return groth16::report(
        fault, [&] { return groth16::with_verifier(key, claim, 1, scratch, capacity, body); });
}

dodeca_status dodeca_groth16_verify_many(const dodeca_groth16_key* key, dodeca_status* verdicts,
                                         const dodeca_groth16_claim* claims, size_t count,
                                         const uint8_t* seed, void* scratch, size_t capacity) {
    if (verdicts == nullptr && count != 0) return DODECA_ERROR_NULL;
    const auto body = [&](groth16::Verifier& verifier) {
        const std::optional<api::Seed> own = api::seed_from(seed);
        if (!own) return Fault(DODECA_ERROR_NO_RANDOMNESS);
        constexpr std::size_t most = groth16::Verifier::group_size;
        for (std::size_t done = 0; done < count; done += most) {
            verifier.verify_group({claims + done, std::min(most, count - done)}, verdicts + done,
                                  *own);
        }
        return Fault();
    };
    const dodeca_status status = groth16::report(nullptr, [&] {
        return groth16::with_verifier(key, claims, count, scratch, capacity, body);
    });
    return api::summary_of({verdicts, count}, status, DODECA_ERROR_WRONG_PROOF);
}
