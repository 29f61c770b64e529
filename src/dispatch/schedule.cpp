#include "dispatch/schedule.hpp"

#if !defined(__wasm__)
#include <pthread.h>
#endif

#include <algorithm>
#include <array>

#include "dispatch/float_guard.hpp"
#include "dispatch/objects.hpp"
#include "dispatch/wipe.hpp"

namespace dodeca::api {
namespace {

/// The table that is fastest for the next of so many pairs: the widest, unless a narrower one
/// holds them all.
const LaneTable& table_for(const Engine& engine, std::size_t count,
                           std::size_t LaneTable::* fewest = &LaneTable::fewest) {
    const LaneTable* best = &engine.main->table->single;
    for (const LaneTable* table : engine.batches) {
        if (table == nullptr || count < table->*fewest) continue;
        if (best->lanes == 1 || count <= table->lanes) best = table;
    }
    return *best;
}

void pair_each(const Engine& engine, dodeca_gt* out, Pairs pairs) {
    for (std::size_t done = 0; done < pairs.size();) {
        const Pairs rest = pairs.subspan(done);
        const LaneTable& table = table_for(engine, rest.size());
        const std::size_t end = done + std::min(table.lanes, rest.size());
        table.pairings(&out[done], rest.first(end - done));
        for (; done < end; ++done) out[done].tag = tag_of<dodeca_gt>(*engine.curve);
    }
}

/// Some parts of a job.
struct Share {
    void (*run)(const void* job, std::size_t part);
    const void* job;
    std::size_t bytes_to_wipe, first, count;
};

#if defined(__wasm__)
/// There is one thread.
void share_out(Share all) {
    for (std::size_t k = 0; k < all.count; ++k) all.run(all.job, all.first + k);
}
#else
void share_out(Share ours);

void* start_thread(void* argument) {
    const Share& share = *static_cast<const Share*>(argument);
    const FloatGuard guard;  // Each thread has its own environment.
    return wiped(share.bytes_to_wipe, [&]() -> void* {
        share_out(share);
        return nullptr;
    });
}

/// Gives half of the parts to a new thread, and so on down.
void share_out(Share ours) {  // NOLINT(misc-no-recursion): it halves the parts.
    if (ours.count == 1) {
        ours.run(ours.job, ours.first);
        return;
    }
    Share theirs = ours;
    theirs.count /= 2;
    ours.first += theirs.count;
    ours.count -= theirs.count;

    pthread_attr_t attributes;
    pthread_t thread{};
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, std::size_t{1} << 20U);
    const bool started = pthread_create(&thread, &attributes, start_thread, &theirs) == 0;
    pthread_attr_destroy(&attributes);
    share_out(ours);
    if (started) {
        pthread_join(thread, nullptr);
    } else {
        for (std::size_t k = 0; k < theirs.count; ++k) theirs.run(theirs.job, theirs.first + k);
    }
}
#endif

}  // namespace

std::optional<std::size_t> count_in(std::size_t length, std::size_t size) {
    return length % size == 0 ? std::optional(length / size) : std::nullopt;
}

std::size_t start_of_part(std::size_t part, std::size_t parts, std::size_t count) {
    return static_cast<std::size_t>(std::uint64_t{count} * part / parts);
}

void run_in_parts(std::size_t parts, std::size_t bytes_to_wipe,
                  void (*run)(const void* job, std::size_t part), const void* job) {
    if (parts > 0) share_out({run, job, bytes_to_wipe, 0, parts});
}

Windows best_windows(std::size_t points, unsigned bits, BucketLimits limits) {
    // The last digit takes a carry. A window costs an addition for each point, and about one and a
    // half for each bucket.
    const auto windows = [&](unsigned width) { return Windows{width, bits / width + 1}; };
    const auto cost = [&](Windows cut) {
        return std::uint64_t{cut.count} * (points + (std::size_t{3} << (cut.width - 2)));
    };
    Windows best = windows(2);
    for (unsigned width = 3; width <= limits.widest_for(points); ++width) {
        if (cost(windows(width)) < cost(best)) best = windows(width);
    }
    return best;
}

void pair_all(const Engine& engine, dodeca_gt* out, Pairs pairs, std::size_t threads) {
    const std::size_t lanes = table_for(engine, pairs.size()).lanes;
    const std::size_t rows = (pairs.size() + lanes - 1) / lanes;
    const std::size_t parts = std::min(threads, rows);
    in_parts(parts, bytes_in(engine, frames::many_pairings), [&](std::size_t part) {
        const std::size_t start = lanes * start_of_part(part, parts, rows);
        const std::size_t end =
            std::min(lanes * start_of_part(part + 1, parts, rows), pairs.size());
        pair_each(engine, out + start, pairs.subspan(start, end - start));
    });
}

PairingProduct::PairingProduct(const Engine& engine)
    : engine_(engine), loops_(make_identity<dodeca_gt>(*engine.curve)) {}

void PairingProduct::take(Pairs pairs, Ends ends) {
    while (!pairs.empty()) {
        const LaneTable& table = table_for(engine_, pairs.size(), &LaneTable::fewest_in_product);
        // Whole rows of lanes go first, so that a short tail gets its own choice.
        const std::size_t rows = std::min(table.sharing, pairs.size() / table.lanes);
        const std::size_t count = rows > 0 ? rows * table.lanes : pairs.size();
        const std::size_t ending = std::min(count, ends.size());
        std::array<dodeca_gt, most_lanes> factors;
        table.miller_loops(factors.data(), pairs.first(count), ends.first(ending));
        for (const dodeca_gt& factor : std::span(factors).first(std::min(count, table.lanes))) {
            if (is_empty_) {
                loops_ = make_object<dodeca_gt>(*engine_.curve, numbers_of(factor));
            } else {
                engine_.integers->gt.combine(loops_, loops_, factor);
            }
            is_empty_ = false;
        }
        pairs = pairs.subspan(count);
        ends = ends.subspan(ending);
    }
}

dodeca_gt PairingProduct::value() const {
    dodeca_gt product = loops_;
    if (!is_empty_) engine_.main->table->final_exponentiation(product, product);
    return product;
}

Mask PairingProduct::is_one() const {
    return is_empty_ ? Mask::from_bit(1) : engine_.main->table->would_be_one(loops_);
}

}  // namespace dodeca::api
