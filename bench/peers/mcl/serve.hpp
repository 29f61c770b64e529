// The loop of mcl's worker. compare.py describes what a worker does.
#pragma once

#include <functional>
#include <iostream>
#include <map>
#include <string>

#include "../../measure.hpp"

struct Subject {
    std::function<void()> run;
    int items = 1;  ///< So many share the time of a call.
};

using Subjects = std::map<std::string, Subject>;

inline void serve(const Subjects& subjects) {
    for (const auto& subject : subjects) std::cout << subject.first << '\t';
    std::cout << '\n' << std::flush;
    for (std::string name; std::getline(std::cin, name);) {
        const auto& [run, items] = subjects.at(name);
        const dodeca::bench::Row row{name, std::cref(run)};
        for (int call = 0; call < (items > 1 ? 2 : 8); ++call) {
            std::cout << time_of(row, 1) / items << '\t';
        }
        std::cout << '\n' << std::flush;
    }
}
