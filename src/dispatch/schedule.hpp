// Shares work among lanes, threads and windows. No other file divides, so that none can divide a
// secret.
#pragma once

#include <cstddef>
#include <optional>

#include "dispatch/choice.hpp"

namespace dodeca::api {

/// How many items of this size make up the length, if any number does.
std::optional<std::size_t> count_in(std::size_t length, std::size_t size);

/// Where a part of `count` items begins, and the one before ends.
std::size_t start_of_part(std::size_t part, std::size_t parts, std::size_t count);

/// Calls `run(job, part)` for each part below `parts`. The caller's thread takes one, and any for
/// which no thread is to be had. A new thread ends by wiping so many bytes of its stack.
void run_in_parts(std::size_t parts, std::size_t bytes_to_wipe,
                  void (*run)(const void* job, std::size_t part), const void* job);

/// The same for `job(part)`.
template <class Job>
void in_parts(std::size_t parts, std::size_t bytes_to_wipe, const Job& job) {
    const auto run = [](const void* it, std::size_t part) { (*static_cast<const Job*>(it))(part); };
    run_in_parts(parts, bytes_to_wipe, run, &job);
}

/// For a sum of so many points in buckets, with scalars of so many bits.
Windows best_windows(std::size_t points, unsigned bits, BucketLimits limits);

/// Writes the pairing of each pair, with its tag, on up to so many threads.
void pair_all(const Engine& engine, dodeca_gt* out, Pairs pairs, std::size_t threads);

/// A product of pairings, whose factors come a few at a time.
class PairingProduct {
   public:
    explicit PairingProduct(const Engine& engine);
    /// Goes on from the `loops` of another.
    PairingProduct(const Engine& engine, const dodeca_gt& loops)
        : engine_(engine), loops_(loops), is_empty_(false) {}

    /// Runs their Miller loops. `ends` is as for `LaneTable::miller_loops`.
    void take(Pairs pairs, Ends ends = {});

    /// The product before its final exponentiation.
    [[nodiscard]] const dodeca_gt& loops() const { return loops_; }
    [[nodiscard]] dodeca_gt value() const;
    [[nodiscard]] Mask is_one() const;

   private:
    const Engine& engine_;
    dodeca_gt loops_;
    bool is_empty_ = true;
};

}  // namespace dodeca::api
