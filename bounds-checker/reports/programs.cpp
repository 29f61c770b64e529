#include "reports/programs.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <mutex>
#include <sstream>
#include <string_view>
#include <system_error>

extern char** environ;  // NOLINT: macOS declares it nowhere.

namespace dodeca::check {

Finished run_program(std::vector<std::string> command) {
    static std::mutex one_at_a_time;  // Another child would hold this one's pipe open.
    const std::scoped_lock lock(one_at_a_time);
    std::vector<char*> arguments(command.size() + 1);
    for (std::size_t k = 0; k < command.size(); ++k) arguments[k] = command[k].data();
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) return {false, std::generic_category().message(errno)};

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
        posix_spawn_file_actions_adddup2(&actions, ends[1], stream);
    pid_t child = 0;
    const int error =
        posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);

    std::string output;
    std::array<char, 4096> buffer{};
    // NOLINTNEXTLINE(clang-analyzer-unix.BlockInCriticalSection)
    for (ssize_t count = 0; (count = read(ends[0], buffer.data(), buffer.size())) > 0;)
        output.append(buffer.data(), count);
    close(ends[0]);
    if (error != 0) return {false, std::generic_category().message(error)};
    int status = 0;
    return {waitpid(child, &status, 0) == child && status == 0, output};
}

std::vector<std::string> source_lines(const std::string& file,
                                      const std::vector<std::uint64_t>& addresses) {
#if defined(__APPLE__)
    std::vector<std::string> command{"atos", "-i", "-fullPath", "-o", file, "-offset", "0"};
#else
    std::vector<std::string> command{"addr2line", "-i", "-e", file, "0"};
#endif
    for (const std::uint64_t address : addresses)
        command.push_back((std::ostringstream() << std::hex << address).str());
    const auto [succeeded, output] = run_program(command);
    std::vector<std::string> lines;
    std::istringstream listing(succeeded ? output : "");
    for (std::string line; std::getline(listing, line);) {
#if defined(__APPLE__)  // "function (in program) (file:line)"
        if (!line.ends_with(')')) continue;
        line = line.substr(line.rfind('(') + 1);
        line.pop_back();
#endif
        constexpr std::string_view root = DODECA_SOURCE_DIR "/";
        if (line.starts_with(root)) line.erase(0, root.size());
        line = line.substr(0, line.find(" (discrim"));
        const bool is_known =
            !line.ends_with(":?") && !line.ends_with(":0") && !line.starts_with("addr2line:");
        if (is_known) lines.push_back(line);
    }
    return lines;
}

}  // namespace dodeca::check
