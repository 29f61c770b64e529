// What the entry points of BLS signatures do before their work.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <optional>

#include "api/call.hpp"
#include "bls/scheme.hpp"

namespace dodeca::bls {

enum class Data : std::uint8_t { is_public, is_secret };

/// Work on secrets may go through either group, below a few hashes or a round of terms.
inline std::size_t bytes_to_wipe(const Engine& engine) {
    constexpr std::size_t own = std::size_t{12} * 1024;
    return own + std::max(api::bytes_in(engine, api::frames::power<dodeca_g1>),
                          api::bytes_in(engine, api::frames::power<dodeca_g2>));
}

/// Returns `body(scheme)` for the Scheme that `opaque` stands for, run under the guard.
template <class Body>
Fault with_scheme(const dodeca_bls* opaque, Data data, Body body) {
    if (opaque == nullptr) return {DODECA_ERROR_NULL};
    const auto suite = std::bit_cast<Suite>(*opaque);
    const std::optional<Engine> engine = api::engine_of(suite.curve);
    if (suite.mark != Suite::right_mark || !engine) return {DODECA_ERROR_BAD_OBJECT};
    const api::FloatGuard guard;
    return api::wiped(data == Data::is_secret ? bytes_to_wipe(*engine) : 0, [&]() -> Fault {
        if (suite.keys == DODECA_BLS_KEYS_IN_G1) return body(Scheme<dodeca_g1>{*engine, suite});
        return body(Scheme<dodeca_g2>{*engine, suite});
    });
}

/// Tells the caller.
inline dodeca_status report(const Fault& fault, std::size_t* culprit) {
    if (culprit != nullptr && fault.culprit != Fault::nobody) *culprit = fault.culprit;
    return fault.status;
}

}  // namespace dodeca::bls
