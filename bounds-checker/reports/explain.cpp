#include "reports/explain.hpp"

#include <dlfcn.h>
#include <unistd.h>

#include <cmath>
#include <iomanip>
#include <sstream>

#include "reports/programs.hpp"

namespace dodeca::check {
namespace {

/// The file and line of each call, inlined ones too.
std::vector<std::string> resolve(const Calls& calls) {
    Dl_info program{};
    dladdr(reinterpret_cast<void*>(&current_calls), &program);
    std::vector<std::uint64_t> addresses;
    for (void* address : calls) {
        // A return address lies just after its call.
        addresses.push_back(static_cast<char*>(address) - static_cast<char*>(program.dli_fbase) -
                            1);
    }
#if defined(__APPLE__)
    return source_lines(program.dli_fname, addresses);
#else
    return source_lines("/proc/" + std::to_string(getpid()) + "/exe", addresses);
#endif
}

/// The places in the library's own source, innermost first.
std::vector<std::string> source_places(const Calls& calls) {
    std::vector<std::string> places;
    for (const std::string& place : resolve(calls)) {
        const bool is_plumbing =
            place.starts_with("src/lanes/") || place.starts_with("src/kernel/operation");
        const bool is_source = place.starts_with("src/") || place.find(".q:") != std::string::npos;
        if (is_source && !is_plumbing && (places.empty() || places.back() != place)) {
            places.push_back(place);
        }
    }
    return places;
}

}  // namespace

std::vector<std::uint32_t> causes(const Failure& failure) {
    constexpr std::size_t longest = 6;
    std::vector<std::uint32_t> chain;
    for (std::uint32_t fact = failure.cause;
         fact >= CheckDouble::first_fact && chain.size() < longest;
         fact = ledger.facts.at(fact).cause) {
        chain.push_back(fact);
    }
    return chain;
}

std::string explain(const Failure& failure) {
    std::ostringstream text;
    text << failure.what() << '\n' << std::fixed << std::setprecision(2);
    const char* label = "    at ";
    for (const std::string& place : source_places(failure.calls)) {
        text << label << place << '\n';
        label = "    called from ";
    }
    for (const std::uint32_t number : causes(failure)) {
        const Fact& fact = ledger.facts.at(number);
        const auto places = source_places(ledger.watched.at(number));
        text << "    after " << fact.step << " of up to 2^"
             << std::log2(static_cast<double>(fact.bound));
        text << (places.empty() ? "" : " at " + places.front()) << '\n';
    }
    return text.str();
}

}  // namespace dodeca::check
