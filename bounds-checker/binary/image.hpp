// A built library, as it lies in memory once it is loaded.
#pragma once

#include <elf.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "binary/word.hpp"

namespace dodeca::binary {

enum class Architecture : std::uint8_t { x86_64, aarch64 };

class Image {
   public:
    struct Symbol {
        u64 address, size;
    };

    /// Reads a shared library or a program, or has ld.lld link an archive into one.
    explicit Image(const std::filesystem::path& path);

    [[nodiscard]] Architecture architecture() const { return architecture_; }
    [[nodiscard]] const std::map<std::string, Symbol>& symbols() const { return symbols_; }
    [[nodiscard]] u64 address_of(const std::string& name) const;

    /// What the library needs from elsewhere. Each has an address here, where there are zeros.
    [[nodiscard]] const std::map<u64, std::string>& imports() const { return imports_; }

    /// From that address to the end of the image.
    [[nodiscard]] std::span<const std::uint8_t> bytes_at(u64 address) const {
        return address - start_ < bytes_.size() ? std::span(bytes_).subspan(address - start_)
                                                : std::span<const std::uint8_t>();
    }
    /// Whether a program may change any of these bytes once the library is loaded.
    [[nodiscard]] bool is_variable(u64 address, u64 bytes) const {
        return std::ranges::any_of(variables_, [&](const Symbol& section) {
            return address < section.address + section.size && section.address < address + bytes;
        });
    }
    /// Whether a function that a C++ compiler made begins there.
    [[nodiscard]] bool is_compiled_function(u64 address) const;
    /// Where the instructions are.
    [[nodiscard]] Symbol text() const { return text_; }

    /// Such as "f(int)+0x1c".
    [[nodiscard]] std::string function_at(u64 address) const;
    /// The source lines of an instruction, innermost first. There are none without a line table.
    [[nodiscard]] std::vector<std::string> lines_at(u64 address) const;

   private:
    struct Elf;
    struct Temporary {
        std::filesystem::path path;

        Temporary() = default;
        Temporary(const Temporary&) = delete;
        Temporary& operator=(const Temporary&) = delete;
        ~Temporary() {
            std::error_code ignored;
            std::filesystem::remove(path, ignored);
        }
    };

    void load(std::span<const char> file);
    void read_symbols(const Elf& elf, const Elf64_Shdr& table);
    void relocate(const Elf& elf, const Elf64_Shdr& list);
    u64 import(const std::string& name);

    std::filesystem::path file_;
    Temporary temporary_;
    Architecture architecture_ = Architecture::x86_64;
    u64 start_ = 0;
    Symbol text_{};
    std::vector<Symbol> variables_;
    std::vector<std::uint8_t> bytes_;
    std::map<std::string, Symbol> symbols_;
    std::map<u64, std::string> functions_, imports_;
};

std::string hexadecimal(u64 number);

}  // namespace dodeca::binary
