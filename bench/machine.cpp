#include "machine.hpp"

#if defined(__APPLE__)
#include <pthread/qos.h>
#include <sys/sysctl.h>
#else
#include <linux/perf_event.h>
#include <sched.h>
#include <sys/syscall.h>
#endif
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <ctime>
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
    std::uintptr_t step = 1;  // NOLINT(misc-const-correctness): the asm may change it.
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

#if defined(__APPLE__)
namespace {

/// macOS keeps its counters from programs without privileges.
int open_cycle_counter() { return -1; }

}  // namespace

void pin_to_one_core() { pthread_set_qos_class_self_np(QOS_CLASS_USER_INTERACTIVE, 0); }
int count_of_cores() { return static_cast<int>(sysconf(_SC_NPROCESSORS_ONLN)); }
Unpinned::Unpinned() = default;
Unpinned::~Unpinned() = default;

bool is_emulated() { return false; }

std::string cpu_name() {
    std::array<char, 256> name{};
    std::size_t size = name.size() - 1;
    const int error = sysctlbyname("machdep.cpu.brand_string", name.data(), &size, nullptr, 0);
    return error == 0 ? name.data() : "unknown";
}
#else
namespace {

/// Its descriptor, or −1.
int open_cycle_counter() {
    perf_event_attr event{};
    event.size = sizeof event;
    event.type = PERF_TYPE_HARDWARE;
    event.config = PERF_COUNT_HW_CPU_CYCLES;
    event.exclude_kernel = 1;
    event.exclude_hv = 1;
    return static_cast<int>(syscall(SYS_perf_event_open, &event, 0, -1, -1, 0));
}

/// The cores that the program started with, and those that it keeps to now.
struct Cores {
    cpu_set_t all{}, kept{};

    Cores() {
        sched_getaffinity(0, sizeof all, &all);
        kept = all;
    }
};

Cores& cores() {
    static Cores of_program;
    return of_program;
}

void move_to(const cpu_set_t& set) { sched_setaffinity(0, sizeof set, &set); }

/// The fields of /proc/cpuinfo for the core that this thread is on. ARM chips mix kinds of core.
std::map<std::string, std::string> cpu_fields() {
    const std::string here = std::to_string(std::max(sched_getcpu(), 0));
    std::map<std::string, std::string> fields;
    std::ifstream info("/proc/cpuinfo");
    bool is_here = false;
    for (std::string line; std::getline(info, line);) {
        const std::size_t colon = line.find(": ");
        if (colon == std::string::npos) continue;
        const std::string key = line.substr(0, line.find_first_of("\t:"));
        const std::string value = line.substr(colon + 2);
        if (key == "processor") is_here = value == here;
        if (is_here || !fields.contains(key)) fields[key] = value;
    }
    return fields;
}

/// From the two numbers in an ARM core's identification register.
std::string arm_core_name(const std::string& implementer, const std::string& part) {
    const std::map<std::string, std::string> by_arm{
        {"0xc07", "Cortex-A7"},   {"0xc09", "Cortex-A9"},   {"0xc0f", "Cortex-A15"},
        {"0xd03", "Cortex-A53"},  {"0xd05", "Cortex-A55"},  {"0xd08", "Cortex-A72"},
        {"0xd0b", "Cortex-A76"},  {"0xd0c", "Neoverse N1"}, {"0xd40", "Neoverse V1"},
        {"0xd49", "Neoverse N2"}, {"0xd4f", "Neoverse V2"}};
    const bool is_known = implementer == "0x41" && by_arm.contains(part);
    return (is_known ? by_arm.at(part) : "ARM") + " (implementer " + implementer + ", part " +
           part + ")";
}

}  // namespace

void pin_to_one_core() {
    cpu_set_t& kept = cores().kept;
    CPU_ZERO(&kept);
    CPU_SET(std::max(sched_getcpu(), 0), &kept);
    move_to(kept);
}

int count_of_cores() { return CPU_COUNT(&cores().all); }
Unpinned::Unpinned() { move_to(cores().all); }
Unpinned::~Unpinned() { move_to(cores().kept); }

bool is_emulated() {
#if defined(__aarch64__) || defined(__arm__)
    // qemu-user shows the host's /proc/cpuinfo, or in later versions makes one up. It leaves alone
    // the kernel's word on its architecture, which Linux has from version 6.1.
    std::string kernel;
    if (std::ifstream("/proc/sys/kernel/arch") >> kernel) {
        return !kernel.starts_with("aarch64") && !kernel.starts_with("arm");
    }
    return cpu_fields().contains("cpu family");
#else
    return false;
#endif
}

std::string cpu_name() {
    if (is_emulated()) return "an emulator, whose times say nothing of ARM and are left out";
    auto fields = cpu_fields();
    if (fields.contains("cpu family")) {
        return fields["model name"] + " (family " + fields["cpu family"] + ", model " +
               fields["model"] + ")";
    }
    if (fields.contains("CPU part")) {
        return arm_core_name(fields["CPU implementer"], fields["CPU part"]);
    }
    return "unknown";
}
#endif

std::int64_t nanoseconds() {
    const auto now = std::chrono::steady_clock::now().time_since_epoch();
    return std::chrono::duration_cast<std::chrono::nanoseconds>(now).count();
}

std::int64_t cpu_nanoseconds() {
    timespec time{};
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return std::int64_t{time.tv_sec} * 1'000'000'000 + time.tv_nsec;
}

void release_upper_halves() {
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx")) asm volatile("vzeroupper");
#endif
}

CycleCounter::CycleCounter() : counter_(open_cycle_counter()) {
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
    if (is_emulated()) return "the monotonic clock (no cycle counter here)";
    std::ostringstream text;
    text << "the monotonic clock, at a measured " << std::setprecision(3) << per_nanosecond_
         << " GHz (no cycle counter here)";
    return text.str();
}

std::string compiler_name() {
#if defined(__clang__)
    return "Clang " __clang_version__;
#else
    return "GCC " __VERSION__;
#endif
}

}  // namespace dodeca::bench
