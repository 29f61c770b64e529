// How dodeca-bench and dodeca-check write a report to a file that the user names.
#pragma once

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <iostream>
#include <string>
#include <string_view>
#include <system_error>

namespace dodeca::saving {

inline bool write_all(int descriptor, std::string_view rest) {
    while (!rest.empty()) {
        const ssize_t count = write(descriptor, rest.data(), rest.size());
        if (count >= 0) {
            rest.remove_prefix(count);
        } else if (pollfd room{descriptor, POLLOUT, 0}; errno != EAGAIN || poll(&room, 1, -1) < 0) {
            return false;
        }
    }
    return true;
}

/// The descriptor by which this process writes to the file already, as with /dev/stdout, or −1.
inline int descriptor_of(const struct stat& file) {
    std::error_code no_proc;
    for (const auto& link : std::filesystem::directory_iterator("/dev/fd", no_proc)) {
        const int descriptor = std::stoi(link.path().filename());
        struct stat held{};
        if (fstat(descriptor, &held) == 0 && held.st_dev == file.st_dev &&
            held.st_ino == file.st_ino && (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY) {
            return descriptor;
        }
    }
    return -1;
}

/// The new tail goes first, so that a full disk shows while the old content is still whole.
inline bool overwrite(int descriptor, std::string_view content) {
    const off_t old_size = lseek(descriptor, 0, SEEK_END);
    const std::string_view head = content.substr(0, old_size);
    if (!write_all(descriptor, content.substr(head.size()))) {
        const int cause = errno;
        if (ftruncate(descriptor, old_size) == 0) errno = cause;
        return false;
    }
    return lseek(descriptor, 0, SEEK_SET) == 0 && write_all(descriptor, head) &&
           ftruncate(descriptor, static_cast<off_t>(content.size())) == 0;
}

inline bool write_file(const char* path, std::string_view content) {
    struct stat file{};
    const bool exists = stat(path, &file) == 0;
    if (const int held = exists ? descriptor_of(file) : -1; held >= 0) {
        return write_all(held, content);
    }
    const int descriptor = open(path, O_WRONLY | O_CREAT, 0666);
    if (descriptor < 0) return false;
    const bool is_plain = !exists || S_ISREG(file.st_mode);
    const bool is_written =
        is_plain ? overwrite(descriptor, content) : write_all(descriptor, content);
    if (!is_written && !exists) unlink(path);
    return close(descriptor) == 0 && is_written;
}

/// Replaces a plain file's content, and writes through anything else, after all that std::cout
/// holds. A null `path` asks for no file. If either output is lost, it says so and returns false.
inline bool save(const char* program, const char* path, std::string_view content) {
    const bool is_printed = std::cout.flush().good();
    if (path != nullptr && !write_file(path, content)) {
        const std::string cause = std::generic_category().message(errno);
        std::cerr << program << ": cannot write " << path << ": " << cause << '\n';
        return false;
    }
    if (!is_printed) std::cerr << program << ": cannot write standard output\n";
    return is_printed;
}

}  // namespace dodeca::saving
