#include "reports/command.hpp"

#include <getopt.h>
#include <pthread.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <future>
#include <iostream>
#include <iterator>
#include <set>
#include <sstream>
#include <thread>

#include "programs/save_report.hpp"

namespace dodeca::check {
namespace {

enum Status : std::uint8_t { proved, refuted, unusable };

using Names = std::vector<std::string>;

struct Options {
    Request request;
    Names curves, backends;
    const char* text = nullptr;
    const char* json = nullptr;
    const char* junit = nullptr;
    bool wants_help = false;
};

struct Misuse : std::runtime_error {
    using std::runtime_error::runtime_error;
};

std::string usage(const Checker& checker) {
    return std::string("usage: ") + checker.name + " [OPTION]..." +
           (checker.reads_libraries ? " LIBRARY...\n" : "\n") + checker.purpose +
           "\n\n"
           "  --curve NAMES    only these curves, between commas or spaces\n"
           "  --backend NAMES  only these backends; CURVE/BACKEND is one on one curve\n"
           "  --text FILE      write the headroom of each step, tightest first\n"
           "  --json FILE      write the same as JSON\n"
           "  --junit FILE     write each step as a test case of JUnit XML\n" +
           (checker.reads_libraries ? "  --step TEXT      only the steps whose names hold this\n"
                                    : "  --mutate STRIDE  take out every STRIDE-th carry in turn; "
                                      "the proof must then fail\n") +
           "  --help           show this\n\n"
           "Exit status: 0 if all is proved, 1 if a proof fails" +
           (checker.reads_libraries ? "" : " or a mutant passes") +
           ",\n2 for a wrong argument, or a file that cannot be read or written.\n";
}

void add_names(Names& names, std::string list) {
    std::ranges::replace_if(list, [](char c) { return c == ',' || c == ';'; }, ' ');
    std::istringstream words(list);
    names.insert(names.end(), std::istream_iterator<std::string>(words), {});
}

int stride_of(const char* text) {
    int stride = 0;
    if (!(std::istringstream(text) >> stride) || stride <= 0) {
        throw Misuse(std::string("--mutate takes a positive number, not '") + text + "'");
    }
    return stride;
}

Options options_of(const Checker& checker, int argc, char** argv) {
    const std::array<option, 8> known{{{"curve", required_argument, nullptr, 'c'},
                                       {"backend", required_argument, nullptr, 'b'},
                                       {"text", required_argument, nullptr, 't'},
                                       {"json", required_argument, nullptr, 'j'},
                                       {"junit", required_argument, nullptr, 'u'},
                                       {"help", no_argument, nullptr, 'h'},
                                       checker.reads_libraries
                                           ? option{"step", required_argument, nullptr, 's'}
                                           : option{"mutate", required_argument, nullptr, 'm'},
                                       {}}};
    Options options;
    for (int c = 0; (c = getopt_long(argc, argv, "h", known.data(), nullptr)) != -1;) {
        switch (c) {
            case 'c':
                add_names(options.curves, optarg);
                break;
            case 'b':
                add_names(options.backends, optarg);
                break;
            case 't':
                options.text = optarg;
                break;
            case 'j':
                options.json = optarg;
                break;
            case 'u':
                options.junit = optarg;
                break;
            case 's':
                options.request.step = optarg;
                break;
            case 'm':
                options.request.stride = stride_of(optarg);
                break;
            case 'h':
                return {.wants_help = true};
            default:
                throw Misuse("");  // getopt_long has said why.
        }
    }
    Names& libraries = options.request.libraries;
    libraries.assign(argv + optind, argv + argc);
    if (checker.reads_libraries && libraries.empty()) throw Misuse("name a library");
    if (!checker.reads_libraries && !libraries.empty())
        throw Misuse("'" + libraries[0] + "' is no option");
    return options;
}

bool has_curve(const Job& job, const std::string& name) { return name == job.curve; }
bool has_backend(const Job& job, const std::string& name) {
    return name == job.backend || name == job.curve + "/" + job.backend;
}

/// Keeps the jobs that have one of the names, unless there are none. Each name must have a job.
void narrow(std::vector<Job>& jobs, const Names& names, const std::string& what,
            std::string Job::* member, bool (*has)(const Job&, const std::string&)) {
    for (const std::string& name : names) {
        if (std::ranges::any_of(jobs, [&](const Job& job) { return has(job, name); })) continue;
        std::set<std::string> choices;
        for (const Job& job : jobs) choices.insert(job.*member);
        std::ostringstream text;
        text << "there is no " << what << " '" << name << "' to prove. The choices are:";
        for (const std::string& choice : choices) text << ' ' << choice;
        throw std::runtime_error(text.str());
    }
    std::erase_if(jobs, [&](const Job& job) {
        return !names.empty() &&
               std::ranges::none_of(names, [&](const std::string& name) { return has(job, name); });
    });
}

/// Threads with room for the checker's frames, which macOS does not give them unasked.
class Workers {
   public:
    explicit Workers(const std::vector<Job>& jobs) {
        for (const Job& job : jobs) results.push_back(tasks_.emplace_back(job.run).get_future());
        pthread_attr_t attributes;
        pthread_attr_init(&attributes);
        pthread_attr_setstacksize(&attributes, std::size_t{16} << 20U);
        for (unsigned k = std::clamp(std::thread::hardware_concurrency(), 1U, 4U); k > 0; --k) {
            if (pthread_t thread{}; pthread_create(&thread, &attributes, work, this) == 0)
                threads_.push_back(thread);
        }
        pthread_attr_destroy(&attributes);
        if (threads_.empty()) work(this);
    }
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    ~Workers() {
        next_ = tasks_.size();
        for (const pthread_t thread : threads_) pthread_join(thread, nullptr);
    }

    std::vector<std::future<Verdict>> results;

   private:
    static void* work(void* argument) {
        auto& all = *static_cast<Workers*>(argument);
        for (std::size_t k = all.next_++; k < all.tasks_.size(); k = all.next_++) all.tasks_[k]();
        return nullptr;
    }

    std::vector<std::packaged_task<Verdict()>> tasks_;
    std::atomic<std::size_t> next_ = 0;
    std::vector<pthread_t> threads_;
};

Status run(const Checker& checker, const Options& options) {
    if (options.wants_help) {
        std::cout << usage(checker);
        return saving::save(checker.name, nullptr, "") ? proved : unusable;
    }
    std::vector<Job> jobs = checker.jobs(options.request);
    narrow(jobs, options.curves, "curve", &Job::curve, has_curve);
    narrow(jobs, options.backends, "backend", &Job::backend, has_backend);

    std::vector<Verdict> verdicts;
    bool success = true;
    for (Workers workers(jobs); std::future<Verdict> & result : workers.results) {
        const Verdict& verdict = verdicts.emplace_back(result.get());
        std::cout << as_summary(verdict) << std::flush;
        success &= verdict.holds() && !verdict.has_needless_carries;
    }
    if (verdicts.empty()) std::cout << "No backend on doubles was chosen: nothing to prove.\n";
    const bool is_saved = saving::save(checker.name, options.text, as_text(verdicts)) &&
                          saving::save(checker.name, options.json, as_json(verdicts)) &&
                          saving::save(checker.name, options.junit, as_junit(verdicts));
    if (!is_saved) return unusable;
    return success ? proved : refuted;
}

}  // namespace

int run(const Checker& checker, int argc, char** argv) try {
    return run(checker, options_of(checker, argc, argv));
} catch (const std::exception& error) {
    if (*error.what() != 0) std::cerr << checker.name << ": " << error.what() << '\n';
    if (dynamic_cast<const Misuse*>(&error) != nullptr) std::cerr << usage(checker);
    return unusable;
}

}  // namespace dodeca::check
