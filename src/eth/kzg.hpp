// EIP-4844's point evaluation. A commitment to the polynomial f is C = f(τ)·G₁, for a τ that nobody
// knows. If f(z) = y, then X − z divides f − y, and the proof π commits to the quotient. So
//
//     e(C − y·G₁ + z·π, −G₂) · e(π, τ·G₂) = 1,
//
// in which both points of G2 are fixed, and so are prepared.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "base/sha256.hpp"
#include "dispatch/scalars.hpp"
#include "encoding/formats.hpp"
#include "eth/call.hpp"
#include "protocol/sum.hpp"

namespace dodeca::eth::kzg {

/// τ·G₂ of the mainnet ceremony, compressed in Zcash's format.
inline constexpr std::array<std::uint8_t, 96> tau_g2{
    0xb5, 0xbf, 0xd7, 0xdd, 0x8c, 0xde, 0xb1, 0x28, 0x84, 0x3b, 0xc2, 0x87, 0x23, 0x0a, 0xf3, 0x89,
    0x26, 0x18, 0x70, 0x75, 0xcb, 0xfb, 0xef, 0xa8, 0x10, 0x09, 0xa2, 0xce, 0x61, 0x5a, 0xc5, 0x3d,
    0x29, 0x14, 0xe5, 0x87, 0x0c, 0xb4, 0x52, 0xd2, 0xaf, 0xaa, 0xab, 0x24, 0xf3, 0x49, 0x9f, 0x72,
    0x18, 0x5c, 0xbf, 0xee, 0x53, 0x49, 0x27, 0x14, 0x73, 0x44, 0x29, 0xb7, 0xb3, 0x86, 0x08, 0xe2,
    0x39, 0x26, 0xc9, 0x11, 0xcc, 0xec, 0xea, 0xc9, 0xa3, 0x68, 0x51, 0x47, 0x7b, 0xa4, 0xc6, 0x0b,
    0x08, 0x70, 0x41, 0xde, 0x62, 0x10, 0x00, 0xed, 0xc9, 0x8e, 0xda, 0xda, 0x20, 0xc1, 0xde, 0xf2};

// Where each part of the input begins, after the versioned hash.
inline constexpr std::size_t z_at = 32;
inline constexpr std::size_t y_at = z_at + DODECA_KZG_SCALAR_BYTES;
inline constexpr std::size_t commitment_at = y_at + DODECA_KZG_SCALAR_BYTES;
inline constexpr std::size_t proof_at = commitment_at + DODECA_KZG_POINT_BYTES;
inline constexpr std::size_t input_bytes = proof_at + DODECA_KZG_POINT_BYTES;

inline dodeca_status prepare(const Engine& engine, dodeca_eth& eth) {
    dodeca_g2 tau;
    const dodeca_status status = api::read_member(engine, tau, tau_g2, DODECA_FORMAT_ZCASH);
    if (status != DODECA_OK) return status;
    engine.integers->points->prepare(eth.tau, tau);
    engine.integers->points->prepare(eth.minus_generator, api::minus_generator<dodeca_g2>(engine));
    eth.tau.tag = eth.minus_generator.tag = api::tag_of<dodeca_g2_prepared>(*engine.curve);
    return DODECA_OK;
}

/// Reads all of the input but its versioned hash.
inline dodeca_status verify(Call& call) {
    const Engine& engine = call.engine;
    const auto read_scalar = [&](Number& x, std::size_t place) {
        x = api::read_big_endian(call.at(place, DODECA_KZG_SCALAR_BYTES));
        return is_less(x, engine.curve->r).bits != 0 ? DODECA_OK : DODECA_ERROR_SCALAR_RANGE;
    };
    const auto read_point = [&](dodeca_g1& point, std::size_t place) {
        const Bytes bytes = call.at(place, DODECA_KZG_POINT_BYTES);
        return api::read_member(engine, point, bytes, DODECA_FORMAT_ZCASH);
    };
    Number z;
    Number y;
    dodeca_g1 commitment;
    dodeca_g1 proof;
    dodeca_status status = read_scalar(z, z_at);
    if (status == DODECA_OK) status = read_scalar(y, y_at);
    if (status == DODECA_OK) status = read_point(commitment, commitment_at);
    if (status == DODECA_OK) status = read_point(proof, proof_at);
    if (status != DODECA_OK) return status;

    dodeca_g1 shifted = commitment;
    const std::array points{api::minus_generator<dodeca_g1>(engine), proof};
    api::few_multiples_vartime<dodeca_g1>(engine, shifted, points, std::array{y, z}.data());
    engine.integers->points->g1.add_vartime(shifted, shifted, commitment);

    api::PairingProduct product(engine);
    product.take(std::array<dodeca_pair_input, 2>{
        {{&shifted, nullptr, &call.eth.minus_generator}, {&proof, nullptr, &call.eth.tau}}});
    call.offset = 0;
    return product.is_one().bits != 0 ? DODECA_OK : DODECA_ERROR_WRONG_PROOF;
}

/// The output is always the number of field elements in a blob, and r.
inline dodeca_status point_evaluation(Call& call) {
    constexpr std::uint8_t version = 1;
    constexpr std::uint64_t elements_in_blob = 4096;
    Sha256::Digest hash =
        Sha256().add(call.input.subspan(commitment_at, DODECA_KZG_POINT_BYTES)).digest();
    hash[0] = version;
    if (!std::ranges::equal(hash, call.at(0, hash.size()))) return DODECA_ERROR_VERSIONED_HASH;
    api::write_big_endian(call.out.first(DODECA_ETH_WORD_BYTES), {elements_in_blob});
    api::write_big_endian(call.out.last(DODECA_ETH_WORD_BYTES), call.engine.curve->r);
    return verify(call);
}

}  // namespace dodeca::eth::kzg
