// The C entry points of Ethereum's precompiles by address.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "api/call.hpp"
#include "dodeca.h"
#include "eth/eip2537.hpp"
#include "eth/kzg.hpp"

namespace dodeca::eth {
namespace {

constexpr std::uint64_t eth_tag = 0x657468657265756d;  // "ethereum" in ASCII

struct OnAltBn128 {
    unsigned address;
    std::size_t output_bytes;
    decltype(&dodeca_eth_ecpairing) run;
};

constexpr std::array<OnAltBn128, 3> on_alt_bn128{{
    {6, DODECA_ETH_POINT_BYTES, dodeca_eth_ecadd_vartime},
    {7, DODECA_ETH_POINT_BYTES, dodeca_eth_ecmul_vartime},
    {8, DODECA_ETH_WORD_BYTES, dodeca_eth_ecpairing},
}};

enum class Items : std::uint8_t { one, one_or_more };

struct OnBls12 {
    unsigned address;
    Items items;
    std::size_t item_bytes, output_bytes;
    dodeca_status (*run)(Call&);
    std::size_t (*scratch)(const Engine&, std::size_t items) = nullptr;

    /// Or 0, if it does not take that length.
    [[nodiscard]] std::size_t items_in(std::size_t length) const {
        if (items == Items::one) return length == item_bytes ? 1 : 0;
        return api::count_in(length, item_bytes).value_or(0);
    }

    [[nodiscard]] std::size_t scratch_for(const Engine& engine, std::size_t length) const {
        const std::size_t count = items_in(length);
        return scratch != nullptr && count != 0 ? scratch(engine, count) : 0;
    }
};

using G1 = dodeca_g1;
using G2 = dodeca_g2;
using enum Items;

constexpr std::array<OnBls12, 8> on_bls12_381{{
    {0x0a, one, kzg::input_bytes, std::size_t{2} * DODECA_ETH_WORD_BYTES, kzg::point_evaluation},
    {0x0b, one, 2 * point_bytes<G1>, point_bytes<G1>, add<G1>},
    {0x0c, one_or_more, term_bytes<G1>, point_bytes<G1>, msm<G1>, scratch_of_msm<G1>},
    {0x0d, one, 2 * point_bytes<G2>, point_bytes<G2>, add<G2>},
    {0x0e, one_or_more, term_bytes<G2>, point_bytes<G2>, msm<G2>, scratch_of_msm<G2>},
    {0x0f, one_or_more, pair_bytes, DODECA_ETH_WORD_BYTES, pairing_check},
    {0x10, one, element_bytes<G1>, point_bytes<G1>, map<G1>},
    {0x11, one, element_bytes<G2>, point_bytes<G2>, map<G2>},
}};

template <class Precompile, std::size_t N>
const Precompile* find(const std::array<Precompile, N>& all, unsigned address) {
    const auto found = std::ranges::find(all, address, &Precompile::address);
    return found != all.end() ? &*found : nullptr;
}

/// Returns `body(engine)`, run under the guard, on BLS12-381.
template <class Body>
dodeca_status on_its_curve(const dodeca_eth& eth, Body body) {
    if (!api::engine_of(eth.bls12_381)) return DODECA_ERROR_UNSUPPORTED_CURVE;
    return api::call(&eth.bls12_381, &eth, api::frames::nothing_secret, body);
}

/// The arguments of dodeca_eth_precompile_vartime.
struct Request {
    const dodeca_eth& eth;
    std::span<std::uint8_t> out;
    std::size_t& written;
    Bytes input;
    void* scratch;
    std::size_t scratch_capacity;
    std::size_t& offset;

    [[nodiscard]] dodeca_status run(const OnAltBn128& precompile) const {
        if (!api::engine_of(eth.alt_bn128)) return DODECA_ERROR_UNSUPPORTED_CURVE;
        const dodeca_status status =
            precompile.run(&eth.alt_bn128, out.data(), out.size(), input.data(), input.size());
        if (status == DODECA_OK) written = precompile.output_bytes;
        return status;
    }

    [[nodiscard]] dodeca_status run(const OnBls12& precompile) const {
        return on_its_curve(eth, [&](const Engine& engine) {
            if (out.size() < precompile.output_bytes) return DODECA_ERROR_SHORT_BUFFER;
            const std::size_t items = precompile.items_in(input.size());
            if (items == 0) return DODECA_ERROR_LENGTH;
            if (scratch_capacity < precompile.scratch_for(engine, input.size()))
                return DODECA_ERROR_SHORT_BUFFER;

            std::array<std::uint8_t, DODECA_ETH_MAX_OUTPUT_BYTES> room{};
            const auto output = std::span(room).first(precompile.output_bytes);
            Call call{engine, eth, input, items, output, api::Scratch(scratch)};
            const dodeca_status status = precompile.run(call);
            offset = call.offset;
            if (status != DODECA_OK) return status;
            std::ranges::copy(output, out.begin());
            written = output.size();
            return DODECA_OK;
        });
    }
};

}  // namespace
}  // namespace dodeca::eth

namespace api = dodeca::api;
namespace precompiles = dodeca::eth;

dodeca_status dodeca_eth_init(dodeca_eth* out, const char* backend_name) {
    if (out == nullptr) return DODECA_ERROR_NULL;
    dodeca_curve alt_bn128{};
    dodeca_curve bls12_381{};
    const dodeca_status first = dodeca_curve_init(&alt_bn128, "alt_bn128", backend_name);
    const dodeca_status second = dodeca_curve_init(&bls12_381, "bls12_381", backend_name);
    if (second == DODECA_OK) {
        const dodeca_status status = api::call(
            &bls12_381, out, api::frames::nothing_secret,
            [&](const api::Engine& engine) { return precompiles::kzg::prepare(engine, *out); });
        if (status != DODECA_OK) return status;
    } else if (first != DODECA_OK) {
        return first == DODECA_ERROR_UNKNOWN_CURVE ? second : first;
    }
    out->tag = precompiles::eth_tag;
    out->alt_bn128 = alt_bn128;
    out->bls12_381 = bls12_381;
    return DODECA_OK;
}

size_t dodeca_eth_precompile_scratch(const dodeca_eth* eth, unsigned address, size_t length) {
    const auto* const precompile = precompiles::find(precompiles::on_bls12_381, address);
    if (eth == nullptr || eth->tag != precompiles::eth_tag || precompile == nullptr) return 0;
    const std::optional<api::Engine> engine = api::engine_of(eth->bls12_381);
    return engine ? precompile->scratch_for(*engine, length) : 0;
}

dodeca_status dodeca_eth_precompile_vartime(const dodeca_eth* eth, uint8_t* out, size_t capacity,
                                            size_t* written, unsigned address, const uint8_t* input,
                                            size_t length, void* scratch, size_t scratch_capacity,
                                            size_t* offset) {
    if (eth == nullptr || out == nullptr || written == nullptr ||
        (input == nullptr && length != 0) || (scratch == nullptr && scratch_capacity != 0)) {
        return DODECA_ERROR_NULL;
    }
    if (eth->tag != precompiles::eth_tag) return DODECA_ERROR_BAD_OBJECT;
    std::size_t size = 0;
    std::size_t place = 0;
    const precompiles::Request request{*eth,    {out, capacity},  size, {input, length},
                                       scratch, scratch_capacity, place};
    dodeca_status status = DODECA_ERROR_UNKNOWN_ADDRESS;
    if (const auto* const older = precompiles::find(precompiles::on_alt_bn128, address)) {
        status = request.run(*older);
    } else if (const auto* const newer = precompiles::find(precompiles::on_bls12_381, address)) {
        status = request.run(*newer);
    }
    if (status == DODECA_OK) *written = size;
    if (status >= DODECA_ERROR_LENGTH && offset != nullptr) *offset = place;
    return status;
}

dodeca_status dodeca_eth_verify_kzg_proof(const dodeca_eth* eth, const uint8_t* commitment,
                                          const uint8_t* z, const uint8_t* y,
                                          const uint8_t* proof) {
    namespace kzg = precompiles::kzg;
    if (eth == nullptr || commitment == nullptr || z == nullptr || y == nullptr || proof == nullptr)
        return DODECA_ERROR_NULL;
    if (eth->tag != precompiles::eth_tag) return DODECA_ERROR_BAD_OBJECT;
    std::array<std::uint8_t, kzg::input_bytes> input{};
    std::copy_n(z, DODECA_KZG_SCALAR_BYTES, &input[kzg::z_at]);
    std::copy_n(y, DODECA_KZG_SCALAR_BYTES, &input[kzg::y_at]);
    std::copy_n(commitment, DODECA_KZG_POINT_BYTES, &input[kzg::commitment_at]);
    std::copy_n(proof, DODECA_KZG_POINT_BYTES, &input[kzg::proof_at]);
    return precompiles::on_its_curve(*eth, [&](const api::Engine& engine) {
        precompiles::Call call{engine, *eth, input, 1, {}, api::Scratch()};
        return kzg::verify(call);
    });
}
