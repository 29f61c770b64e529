#include "machine.hpp"

#include <linux/perf_event.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <iomanip>
#include <map>
#include <sstream>

namespace dodeca::bench {
namespace {

/// Each addition needs the one before, and takes one cycle. The step is hidden in a register
/// because some cores add constants in no time.
double additions_per_nanosecond() {
    constexpr int rounds = 10'000;
    constexpr int length = 32;
    std::uintptr_t sum = 0;
    std::uintptr_t step = 1;
    const std::int64_t start = nanoseconds();
    for (int round = 0; round < rounds; ++round) {
#pragma GCC unroll 32
        for (int k = 0; k < length; ++k) {
            asm volatile("" : "+r"(sum), "+r"(step));
            sum += step;
        }
    }
    return double{rounds} * length / static_cast<double>(nanoseconds() - start);
}

}  // namespace

std::int64_t nanoseconds() {
    const auto now = std::chrono::steady_clock::now().time_since_epoch();
    return std::chrono::duration_cast<std::chrono::nanoseconds>(now).count();
}

CycleCounter::CycleCounter() {
    perf_event_attr event{};
    event.size = sizeof event;
    event.type = PERF_TYPE_HARDWARE;
    event.config = PERF_COUNT_HW_CPU_CYCLES;
    event.exclude_kernel = 1;
    event.exclude_hv = 1;
    counter_ = static_cast<int>(syscall(SYS_perf_event_open, &event, 0, -1, -1, 0));
    for (int trial = 0; trial < 500; ++trial) {
        per_nanosecond_ = std::max(per_nanosecond_, additions_per_nanosecond());
    }
    if (counter_ >= 0 && read() == read()) {  // Some hypervisors offer a counter that stands still.
        close(counter_);
        counter_ = -1;
    }
}

CycleCounter::~CycleCounter() {
    if (counter_ >= 0) close(counter_);
}

double CycleCounter::read() const {
    if (counter_ < 0) return static_cast<double>(nanoseconds()) * per_nanosecond_;
    std::uint64_t count = 0;
    return ::read(counter_, &count, sizeof count) > 0 ? static_cast<double>(count) : 0;
}

std::string CycleCounter::method() const {
    if (counter_ >= 0) return "the core's cycle counter";
    std::ostringstream text;
    text << "the monotonic clock, at a measured " << std::setprecision(3) << per_nanosecond_
         << " GHz (no cycle counter here)";
    return text.str();
}

void pin_to_one_core() {
    cpu_set_t cores;
    CPU_ZERO(&cores);
    CPU_SET(std::max(sched_getcpu(), 0), &cores);
    sched_setaffinity(0, sizeof cores, &cores);
}

std::string cpu_name() {
    std::map<std::string, std::string> fields;
    std::ifstream info("/proc/cpuinfo");
    for (std::string line; std::getline(info, line);) {
        if (const std::size_t colon = line.find(": "); colon != std::string::npos) {
            fields.emplace(line.substr(0, line.find_first_of("\t:")), line.substr(colon + 2));
        }
    }
    if (fields.contains("cpu family")) {
        return fields["model name"] + " (family " + fields["cpu family"] + ", model " +
               fields["model"] + ")";
    }
    if (fields.contains("CPU part")) {
        return "ARM (implementer " + fields["CPU implementer"] + ", part " + fields["CPU part"] +
               ")";
    }
    return "unknown";
}

std::string compiler_name() {
#if defined(__clang__)
    return "Clang " __clang_version__;
#else
    return "GCC " __VERSION__;
#endif
}

}  // namespace dodeca::bench
