// Runs code once for each way in which it can make its choices.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "binary/word.hpp"

namespace dodeca::binary {

/// `do { rewind(); … pick(n) … } while (next());`. What is picked later may depend on what was
/// picked before, and on nothing else.
class Choices {
   public:
    /// A number below `count`.
    u64 pick(u64 count) {
        if (at_ == made_.size()) made_.push_back({0, count});
        return made_[at_++].taken;
    }
    /// One of these. It is noted as "`label` value".
    u64 pick_from(const std::string& label, const std::vector<u64>& values) {
        const u64 value = values[pick(values.size())];
        note(label + " " + std::to_string(value));
        return value;
    }

    void rewind() {
        at_ = 0;
        notes_.clear();
    }
    /// False after the last way.
    bool next() {
        while (!made_.empty() && ++made_.back().taken >= made_.back().count) made_.pop_back();
        return !made_.empty();
    }
    [[nodiscard]] bool is_first_or_last() const {
        return std::ranges::all_of(made_, [](const Made& x) { return x.taken == 0; }) ||
               std::ranges::all_of(made_, [](const Made& x) { return x.taken + 1 == x.count; });
    }

    /// Words for what was picked, to explain a failure.
    void note(const std::string& text) { notes_ += (notes_.empty() ? "" : ", ") + text; }
    [[nodiscard]] const std::string& notes() const { return notes_; }

   private:
    struct Made {
        u64 taken, count;
    };

    std::vector<Made> made_;
    std::size_t at_ = 0;
    std::string notes_;
};

}  // namespace dodeca::binary
