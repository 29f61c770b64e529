// The one way in which the library makes a secret public: dodeca_declassify, for a status. The
// proof follows each verdict both ways.
#pragma once

#include <map>
#include <vector>

#include "binary/word.hpp"

namespace dodeca::binary {

/// `begin(); do { rewind(); … decide(site) … } while (next(status));`
class Verdicts {
   public:
    /// The calls that lead to a verdict.
    using Site = std::vector<u64>;

    /// For the runs on one set of arguments. Unless `is_thorough`, a verdict that an earlier set
    /// has met only goes the way that leads to success.
    void begin(bool is_thorough) {
        settled_ = is_thorough ? std::map<Site, bool>{} : to_success_;
        longest_run_ = is_thorough ? 4 : 200;
        given_.clear();
        waiting_.clear();
    }
    void rewind() { path_.clear(); }

    /// In a loop, the first two verdicts go both ways, and the later ones as the last did. A loop
    /// that only a verdict ends is left in the end.
    bool decide(const Site& site) {
        int before = 0;
        bool outcome = true;
        for (const Made& earlier : path_) {
            if (earlier.site != site) continue;
            ++before;
            outcome = earlier.outcome;
        }
        if (before == longest_run_) outcome = !outcome;
        if (const auto found = settled_.find(site); found != settled_.end()) {
            outcome = found->second;
        } else if (path_.size() < given_.size()) {
            outcome = given_[path_.size()].outcome;
        } else if (before < 2) {
            waiting_.emplace_back(path_).push_back({site, !outcome});
        }
        path_.push_back({site, outcome});
        return outcome;
    }

    /// False after the last path.
    bool next(bool has_succeeded) {
        if (has_succeeded) {
            for (const auto& [site, outcome] : path_) to_success_[site] = outcome;
        }
        if (waiting_.empty()) return false;
        given_ = waiting_.back();
        waiting_.pop_back();
        return true;
    }

   private:
    struct Made {
        Site site;
        bool outcome;
    };

    int longest_run_ = 0;  ///< Thorough runs have short lists.
    std::map<Site, bool> to_success_, settled_;
    std::vector<Made> path_, given_;  ///< of this run, which starts as it is given
    std::vector<std::vector<Made>> waiting_;
};

}  // namespace dodeca::binary
