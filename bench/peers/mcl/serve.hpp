// The loop of mcl's worker. compare.py describes what a worker does.
#pragma once

#include <functional>
#include <iostream>
#include <map>
#include <string>

#include "../../measure.hpp"

using Subjects = std::map<std::string, std::function<void()>>;

inline void serve(const Subjects& subjects) {
    for (const auto& subject : subjects) std::cout << subject.first << '\t';
    std::cout << '\n' << std::flush;
    for (std::string name; std::getline(std::cin, name);) {
        const dodeca::bench::Row row{name, subjects.at(name)};
        for (int call = 0; call < 8; ++call) std::cout << time_of(row, 1) << '\t';
        std::cout << '\n' << std::flush;
    }
}
