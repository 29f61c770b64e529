#include "dispatch/schedule.hpp"

#include <pthread.h>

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

struct Job {
    const Engine* engine;
    dodeca_gt* out;
    Pairs pairs;
    std::size_t threads;
};

void pair_each(const Job& job) {
    const FloatGuard guard;  // Each thread has its own environment.
    for (std::size_t done = 0; done < job.pairs.size();) {
        const Pairs rest = job.pairs.subspan(done);
        const LaneTable& table = table_for(*job.engine, rest.size());
        const std::size_t end = done + std::min(table.lanes, rest.size());
        table.pairings(&job.out[done], rest.first(end - done));
        for (; done < end; ++done) job.out[done].tag = tag_of<dodeca_gt>(*job.engine->curve);
    }
}

void share_out(const Job& job);

void* start_thread(void* argument) {
    const Job& job = *static_cast<const Job*>(argument);
    return wiped(bytes_in(*job.engine, frames::many_pairings), [&]() -> void* {
        share_out(job);
        return nullptr;
    });
}

/// Gives part of a job to a new thread, and so on down. If no thread is to be had, this one does
/// the work.
void share_out(const Job& job) {  // NOLINT(misc-no-recursion): it halves the threads.
    const std::size_t lanes = table_for(*job.engine, job.pairs.size()).lanes;
    const std::size_t groups = (job.pairs.size() + lanes - 1) / lanes;
    const std::size_t threads = std::min(job.threads, groups);
    if (threads <= 1) {
        pair_each(job);
        return;
    }
    const std::size_t given = threads / 2;
    const auto cut = static_cast<std::size_t>(std::uint64_t{groups} * given / threads) * lanes;
    Job theirs{job.engine, job.out, job.pairs.first(cut), given};
    const Job ours{job.engine, job.out + cut, job.pairs.subspan(cut), threads - given};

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
        pair_each(theirs);
    }
}

/// Its frame is gone by the final exponentiation, which goes deeper.
DODECA_KERNEL dodeca_gt product_of_loops(const Engine& engine, Pairs pairs) {
    auto product = make_identity<dodeca_gt>(*engine.curve);
    for (bool is_one = true; !pairs.empty();) {
        const LaneTable& table = table_for(engine, pairs.size(), &LaneTable::fewest_in_product);
        // Whole rows of lanes go first, so that a short tail gets its own choice.
        const std::size_t rows = std::min(table.sharing, pairs.size() / table.lanes);
        const std::size_t count = rows > 0 ? rows * table.lanes : pairs.size();
        std::array<dodeca_gt, most_lanes> factors;
        table.miller_loops(factors.data(), pairs.first(count));
        for (const dodeca_gt& factor : std::span(factors).first(std::min(count, table.lanes))) {
            if (is_one) {
                product = make_object<dodeca_gt>(*engine.curve, numbers_of(factor));
            } else {
                engine.integers->gt.combine(product, product, factor);
            }
            is_one = false;
        }
        pairs = pairs.subspan(count);
    }
    return product;
}

}  // namespace

void pair_all(const Engine& engine, dodeca_gt* out, Pairs pairs, std::size_t threads) {
    share_out({&engine, out, pairs, threads});
}

dodeca_gt product_of(const Engine& engine, Pairs pairs) {
    dodeca_gt product = product_of_loops(engine, pairs);
    engine.main->table->final_exponentiation(product, product);
    return product;
}

}  // namespace dodeca::api
