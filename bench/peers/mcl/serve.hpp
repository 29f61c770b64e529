// The loop of mcl's worker. compare.py describes what a worker does.
#pragma once

#include <chrono>
#include <functional>
#include <iostream>
#include <map>
#include <string>

using Subjects = std::map<std::string, std::function<void()>>;

inline void serve(const Subjects& subjects) {
    for (const auto& subject : subjects) std::cout << subject.first << '\t';
    std::cout << '\n' << std::flush;
    for (std::string name; std::getline(std::cin, name);) {
        const auto& run = subjects.at(name);
        for (int call = 0; call < 8; ++call) {
            const auto start = std::chrono::steady_clock::now();
            run();
            const auto time = std::chrono::steady_clock::now() - start;
            std::cout << std::chrono::nanoseconds(time).count() << '\t';
        }
        std::cout << '\n' << std::flush;
    }
}
