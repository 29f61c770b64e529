#include "groth16/key.hpp"

#include <array>

#include "groth16/reading.hpp"

namespace dodeca::groth16 {
namespace {

constexpr std::uint64_t key_tag = 0xd0de'6a07'4160'0001;

// ---- The memory ----

constexpr std::size_t start_of_prepared(std::size_t plain_bytes) {
    return sizeof(dodeca_groth16_key) + (plain_bytes + 7) / 8 * 8;
}

constexpr std::size_t start_of_tables(std::size_t plain_bytes, std::size_t commitments) {
    const std::size_t prepared = commitments > 0 ? 3 + commitments : 2;
    return start_of_prepared(plain_bytes) + prepared * sizeof(dodeca_g2_prepared);
}

const std::uint8_t* byte_of(const dodeca_groth16_key& key, std::size_t place) {
    return reinterpret_cast<const std::uint8_t*>(&key) + place;
}
std::uint8_t* byte_of(dodeca_groth16_key& key, std::size_t place) {
    return reinterpret_cast<std::uint8_t*>(&key) + place;
}

/// The plain form of a key, from α on.
Plain points_of(const dodeca_groth16_key& key, const Engine& engine) {
    return {*engine.curve, byte_of(key, sizeof key + name_bytes)};
}

/// The widest windows with which every point has a table, or else as many tables as fit.
struct Tables {
    std::size_t count = 0, bytes_of_each = 0;
    Windows windows{};

    Tables(std::size_t points, std::size_t bytes_of_multiple, std::size_t room) {
        // Both r have up to 255 bits, and the last digit takes a carry.
        for (const Windows cut : {Windows{8, 32}, {7, 37}, {6, 43}, {5, 52}, {4, 64}}) {
            windows = cut;
            bytes_of_each = (std::size_t{cut.count} << (cut.width - 1)) * bytes_of_multiple;
            count = std::min(points, Key::most_tables);
            if (bytes() <= room) return;
        }
        while (bytes() > room) --count;
    }

    [[nodiscard]] std::size_t bytes() const { return count * bytes_of_each; }
};

std::size_t room_for_tables(const Curve& curve, const Reading& key, unsigned options) {
    if ((options & DODECA_GROTH16_NO_TABLES) != 0 || key.points == 0) return 0;
    return Tables(key.points - 1, 2 * curve.field_bytes, DODECA_GROTH16_MAX_TABLE_BYTES).bytes();
}

std::size_t size_for(const Curve& curve, const Reading& key, unsigned options) {
    return start_of_tables(key.plain_bytes, key.commitments) + room_for_tables(curve, key, options);
}

// ---- Keys under which a valid proof shows nothing ----

/// Where two such points are equal or opposite, their pairings can be made to cancel.
template <class... Names>
Fault weakness_of(const dodeca_g2& p, const dodeca_g2& q, const Names&... names) {
    const auto [a, b] = std::array{api::numbers_of(p), api::numbers_of(q)};
    if (a[0] != b[0] || a[1] != b[1]) return {};
    return {DODECA_ERROR_FORGEABLE_KEY,
            {},
            names...,
            a == b ? " are equal" : " are opposite",
            ", so anyone can forge proofs: the set-up is unfinished"};
}

Fault weakness_of(const Key& key) {
    Plain points = points_of(key.head, key.engine).skip<dodeca_g1>(1);
    const auto beta = points.point<dodeca_g2>();
    const auto gamma = points.point<dodeca_g2>();
    const auto delta = points.point<dodeca_g2>();
    Fault fault = weakness_of(beta, gamma, "beta and gamma");
    if (!fault) fault = weakness_of(beta, delta, "beta and delta");
    if (!fault) fault = weakness_of(gamma, delta, "gamma and delta");
    Plain pairs = key.commitment_keys();
    for (std::size_t k = 0; k < key.head.commitments && !fault; ++k) {
        const auto g = pairs.point<dodeca_g2>();
        fault = weakness_of(g, pairs.point<dodeca_g2>(), "G and GSigmaNeg of commitment ", k);
        pairs.skip_counts(pairs.count());
    }
    return fault;
}

// ---- Preparation ----

void prepare_pairings(dodeca_groth16_key& out, const Engine& engine) {
    auto* next =
        reinterpret_cast<dodeca_g2_prepared*>(byte_of(out, start_of_prepared(out.plain_bytes)));
    const auto prepare = [&](const dodeca_g2& q) { engine.integers->points->prepare(*next++, q); };
    const auto minus = [&](dodeca_g2 q) {
        engine.integers->points->g2.invert(q, q);
        return q;
    };

    Plain points = points_of(out, engine);
    out.alpha = points.point<dodeca_g1>();
    out.minus_beta = minus(points.point<dodeca_g2>());
    prepare(minus(points.point<dodeca_g2>()));  // γ
    prepare(minus(points.point<dodeca_g2>()));  // δ
    Plain pairs = Key(out, engine).commitment_keys();
    for (std::size_t k = 0; k < out.commitments; ++k) {
        const auto g = pairs.point<dodeca_g2>();
        if (k == 0) prepare(g);
        prepare(pairs.point<dodeca_g2>());
        pairs.skip_counts(pairs.count());
    }

    api::PairingProduct product(engine);
    product.take(std::array{dodeca_pair_input{&out.alpha, &out.minus_beta, nullptr}});
    out.loop_of_alpha = product.loops();
}

void prepare_tables(dodeca_groth16_key& out, const Engine& engine, std::size_t room) {
    const Key key(out, engine);
    const api::MultiplesTable& multiples = engine.integers->points->public_multiples;
    const Tables tables(key.variables(), multiples.bytes_of_each, room);
    out.tables = tables.count;
    out.windows = tables.windows;
    std::uint8_t* const first = byte_of(out, start_of_tables(out.plain_bytes, out.commitments));
    for (std::size_t k = 0; k < tables.count; ++k) {
        multiples.tabulate_vartime(first + k * tables.bytes_of_each, key.ic(1 + k), tables.windows);
    }
}

}  // namespace

std::size_t size_of_key(Bytes bytes, unsigned options) {
    return std::max(sizeof(dodeca_groth16_key), most_for_key(bytes, options, size_for));
}

Fault make_key(const dodeca_curve* curve, dodeca_groth16_key& out, std::size_t capacity,
               Bytes bytes, unsigned options) {
    const std::optional<Engine> given = curve != nullptr ? api::engine_of(*curve) : std::nullopt;
    const std::span room(byte_of(out, sizeof out), capacity - sizeof out);
    const Reading reading = read(given ? &*given : nullptr, {DODECA_GROTH16_KEY, bytes}, room);
    if (reading.fault) return reading.fault;

    const auto handle = curve != nullptr ? *curve : api::choose(reading.fault.curve, nullptr);
    const std::optional<Engine> engine = handle ? api::engine_of(*handle) : std::nullopt;
    if (!handle || !engine) return Fault(DODECA_ERROR_BAD_OBJECT);
    const std::size_t size = size_for(*curve_of(*engine), reading, options);
    if (capacity < size) return Fault(DODECA_ERROR_SHORT_BUFFER).with_counts(size, capacity);

    out.curve = *handle;
    out.inputs = reading.points - 1 - reading.commitments;
    out.commitments = reading.commitments;
    out.plain_bytes = reading.plain_bytes;
    if ((options & DODECA_GROTH16_TRUST) == 0) {
        if (Fault weakness = weakness_of(Key(out, *engine))) return weakness;
    }
    out.digest = Sha256().add(room.first(out.plain_bytes)).digest();
    prepare_pairings(out, *engine);
    prepare_tables(out, *engine, room_for_tables(*curve_of(*engine), reading, options));
    out.tag = key_tag;
    return reading.fault;
}

std::optional<Engine> engine_of(const dodeca_groth16_key& key) {
    return key.tag == key_tag ? api::engine_of(key.curve) : std::nullopt;
}

Key::Key(const dodeca_groth16_key& of, const Engine& on)
    : head(of),
      engine(on),
      ic_(points_of(of, on).skip<dodeca_g1>(1).skip<dodeca_g2>(3).skip_counts(1)),
      prepared_(reinterpret_cast<const dodeca_g2_prepared*>(
          byte_of(of, start_of_prepared(of.plain_bytes)))),
      tables_(byte_of(of, start_of_tables(of.plain_bytes, of.commitments))) {}

dodeca_g1 Key::from_tables(std::span<const Number> scalars) const {
    auto sum = api::make_identity<dodeca_g1>(*engine.curve);
    engine.integers->points->public_multiples.sum_vartime(sum, tables_, scalars, head.windows);
    return sum;
}

}  // namespace dodeca::groth16
