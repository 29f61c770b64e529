// Shares pairs among lanes and threads. No other file divides, so that none can divide a secret.
#pragma once

#include <cstddef>
#include <optional>

#include "dispatch/choice.hpp"

namespace dodeca::api {

/// How many items of this size make up the length, if any number does.
std::optional<std::size_t> count_in(std::size_t length, std::size_t size);

/// Writes the pairing of each pair, with its tag, on up to so many threads.
void pair_all(const Engine& engine, dodeca_gt* out, Pairs pairs, std::size_t threads);

/// A product of pairings, whose factors come a few at a time.
class PairingProduct {
   public:
    explicit PairingProduct(const Engine& engine);

    /// Runs their Miller loops. `ends` is as for `LaneTable::miller_loops`.
    void take(Pairs pairs, Ends ends = {});

    [[nodiscard]] dodeca_gt value() const;
    [[nodiscard]] Mask is_one() const;

   private:
    const Engine& engine_;
    dodeca_gt loops_;
    bool is_empty_ = true;
};

}  // namespace dodeca::api
