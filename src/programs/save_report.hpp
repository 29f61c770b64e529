// How every command writes a report to a file that the user names. Nothing is lost that was there,
// but the old report.
#pragma once

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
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
inline int descriptor_of(const char* path) {
    struct stat file{};
    if (stat(path, &file) != 0) return -1;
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

/// Whether the name leads to a descriptor of any process, as /proc/1/fd/1 does.
inline bool names_a_descriptor(std::filesystem::path path) {
    for (std::error_code error; is_symlink(path, error);) {
        const std::filesystem::path folder = canonical(absolute(path, error).parent_path(), error);
        if (folder.string().starts_with("/proc/")) return true;
        path = folder / read_symlink(path, error);
    }
    return false;
}

/// A whole copy goes after the old content first, so that a full disk shows while that is intact,
/// even on a file system that never writes in place.
inline bool overwrite(int descriptor, std::string_view content) {
    const off_t old_size = lseek(descriptor, 0, SEEK_END);
    const auto size = static_cast<off_t>(content.size());
    if (!write_all(descriptor, content)) {
        const int cause = errno;
        if (ftruncate(descriptor, old_size) == 0) errno = cause;
        return false;
    }
    return old_size == 0 || (ftruncate(descriptor, std::max(old_size, size)) == 0 &&
                             lseek(descriptor, 0, SEEK_SET) == 0 &&
                             write_all(descriptor, content) && ftruncate(descriptor, size) == 0);
}

/// Replaces a plain file's content, and writes through anything else. On failure errno says why.
inline bool write_file(const char* path, std::string_view content) {
    if (const int held = descriptor_of(path); held >= 0) return write_all(held, content);
    struct stat file{};
    const bool exists = stat(path, &file) == 0;
    const bool is_plain = !exists || (S_ISREG(file.st_mode) && !names_a_descriptor(path));
    const int descriptor = open(path, O_WRONLY | (is_plain ? O_CREAT : O_APPEND), 0666);
    if (descriptor < 0) return false;
    const bool is_written =
        is_plain ? overwrite(descriptor, content) : write_all(descriptor, content);
    if (std::error_code error; !is_written && !exists) {
        const int cause = errno;
        std::filesystem::remove(std::filesystem::canonical(path, error), error);
        errno = cause;
    }
    return close(descriptor) == 0 && is_written;
}

/// The same, after all that std::cout holds.
/// A null `path` asks for no file. If either output is lost, it says so and returns false.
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
