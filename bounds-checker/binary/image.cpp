#include "binary/image.hpp"

#include <cxxabi.h>
#include <elf.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <memory>
#include <sstream>
#include <system_error>

#include "reports/programs.hpp"

namespace dodeca::binary {
namespace {

constexpr u64 largest_file = u64{1} << 30U;
constexpr u64 room_for_an_import = 16;

using File = std::span<const char>;

std::string contents(const std::filesystem::path& path) {
    std::error_code error;
    const auto size = std::filesystem::file_size(path, error);
    if (error) throw std::runtime_error(error.message());
    if (size > largest_file) throw std::runtime_error("it is larger than 1 GiB");
    std::string bytes(size, 0);
    if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
        throw std::runtime_error(std::generic_category().message(errno));
    }
    return bytes;
}

File part(File file, u64 offset, u64 size) {
    if (offset > file.size() || size > file.size() - offset) {
        throw std::runtime_error("it is cut short or damaged");
    }
    return file.subspan(offset, size);
}

template <class T>
std::vector<T> records(File bytes) {
    std::vector<T> all(bytes.size() / sizeof(T));
    if (!all.empty()) std::memcpy(all.data(), bytes.data(), all.size() * sizeof(T));
    return all;
}

Architecture architecture_of(const Elf64_Ehdr& header) {
    if (header.e_ident[EI_CLASS] != ELFCLASS64 ||
        (header.e_machine != EM_X86_64 && header.e_machine != EM_AARCH64)) {
        throw std::runtime_error("its code is neither for amd64 nor for AArch64");
    }
    return header.e_machine == EM_X86_64 ? Architecture::x86_64 : Architecture::aarch64;
}

bool is_relative(u64 type) { return type == R_X86_64_RELATIVE || type == R_AARCH64_RELATIVE; }

bool is_of_a_symbol(u64 type) {
    return type == R_X86_64_64 || type == R_X86_64_GLOB_DAT || type == R_X86_64_JUMP_SLOT ||
           type == R_AARCH64_ABS64 || type == R_AARCH64_GLOB_DAT || type == R_AARCH64_JUMP_SLOT;
}

/// Only the loader writes to the sections of constant addresses. A thread's zeros take no room.
bool holds_variables(const Elf64_Shdr& section, const std::string& name) {
    const bool is_absent = (section.sh_flags & SHF_TLS) != 0 && section.sh_type == SHT_NOBITS;
    return (section.sh_flags & SHF_WRITE) != 0 && !is_absent && !name.starts_with(".got") &&
           !name.starts_with(".data.rel.ro");
}

/// Without the arguments of templates, which run to thousands of characters.
std::string short_name(const std::string& symbol) {
    const std::unique_ptr<char, decltype(&std::free)> whole(
        abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), std::free);
    if (!whole) return symbol.substr(0, 100);
    std::string name;
    int depth = 0;
    for (const char c : std::string_view(whole.get())) {
        depth += c == '<' || c == '(' ? 1 : 0;
        if (depth == 0) name += c;
        depth -= depth > 0 && (c == '>' || c == ')') ? 1 : 0;
    }
    const std::size_t after_result = name.find(" dodeca::");
    return after_result == std::string::npos ? name : name.substr(after_result + 1);
}

}  // namespace

struct Image::Elf {
    File file;
    Elf64_Ehdr header = records<Elf64_Ehdr>(part(file, 0, sizeof(Elf64_Ehdr)))[0];

    [[nodiscard]] auto segments() const {
        return records<Elf64_Phdr>(part(file, header.e_phoff, header.e_phnum * sizeof(Elf64_Phdr)));
    }
    [[nodiscard]] auto sections() const {
        return records<Elf64_Shdr>(part(file, header.e_shoff, header.e_shnum * sizeof(Elf64_Shdr)));
    }
    [[nodiscard]] Elf64_Shdr section(u64 number) const {
        return records<Elf64_Shdr>(
            part(file, header.e_shoff + number * sizeof(Elf64_Shdr), sizeof(Elf64_Shdr)))[0];
    }
    [[nodiscard]] File bytes(const Elf64_Shdr& of) const {
        return part(file, of.sh_offset, of.sh_size);
    }
    [[nodiscard]] std::string name(u64 strings, u64 offset) const {
        const File all = bytes(section(strings));
        const File rest = part(all, offset, all.size() - offset);
        return {rest.begin(), std::ranges::find(rest, 0)};
    }
};

Image::Image(const std::filesystem::path& path) : file_(std::filesystem::absolute(path)) {
    std::string file = contents(file_);
    if (file.starts_with("!<arch>\n")) {
        std::string name = std::filesystem::temp_directory_path() / "dodeca-XXXXXX";
        const int descriptor = mkstemp(name.data());
        if (descriptor < 0) throw std::system_error(errno, std::generic_category(), name);
        close(descriptor);
        temporary_.path = name;
        const auto linked = check::run_program(
            {"ld.lld", "-shared", "-Bsymbolic", "--whole-archive", file_, "-o", name});
        if (!linked.succeeded) throw std::runtime_error("ld.lld cannot link it: " + linked.output);
        file_ = name;
        file = contents(file_);
    }
    if (!file.starts_with(ELFMAG))
        throw std::runtime_error("it is neither an archive nor an ELF file");
    load(file);
}

u64 Image::import(const std::string& name) {
    for (const auto& [address, other] : imports_) {
        if (other == name) return address;
    }
    const u64 address = start_ + bytes_.size();
    bytes_.resize(bytes_.size() + room_for_an_import);
    imports_[address] = name;
    return address;
}

void Image::load(std::span<const char> file) {
    const Elf elf{file};
    architecture_ = architecture_of(elf.header);
    for (const Elf64_Phdr& segment : elf.segments()) {
        if (segment.p_type != PT_LOAD) continue;
        if (bytes_.empty()) start_ = segment.p_vaddr;
        const u64 offset = segment.p_vaddr - start_;
        if (offset > largest_file || segment.p_memsz > largest_file ||
            segment.p_filesz > segment.p_memsz) {
            throw std::runtime_error("it is damaged");
        }
        bytes_.resize(std::max<u64>(bytes_.size(), (offset + segment.p_memsz + 15) / 16 * 16));
        std::ranges::copy(part(file, segment.p_offset, segment.p_filesz), bytes_.data() + offset);
    }
    if (bytes_.empty()) throw std::runtime_error("it is an object file, not a library");
    for (const Elf64_Shdr& section : elf.sections()) {
        const std::string name = elf.name(elf.header.e_shstrndx, section.sh_name);
        if (name == ".text") text_ = {section.sh_addr, section.sh_size};
        if (holds_variables(section, name))
            variables_.push_back({section.sh_addr, section.sh_size});
        if (section.sh_type == SHT_SYMTAB) read_symbols(elf, section);
        if (section.sh_type == SHT_RELA && (section.sh_flags & SHF_ALLOC) != 0)
            relocate(elf, section);
    }
    if (symbols_.empty())
        throw std::runtime_error("it is stripped, and the proof needs its symbols");
}

void Image::read_symbols(const Elf& elf, const Elf64_Shdr& table) {
    for (const Elf64_Sym& symbol : records<Elf64_Sym>(elf.bytes(table))) {
        const std::string name = elf.name(table.sh_link, symbol.st_name);
        if (symbol.st_shndx == SHN_UNDEF || name.empty()) continue;
        symbols_[name] = {symbol.st_value, symbol.st_size};
        if (ELF64_ST_TYPE(symbol.st_info) == STT_FUNC) functions_[symbol.st_value] = name;
    }
}

/// As if it were loaded at address 0, and nothing took the place of its own functions.
void Image::relocate(const Elf& elf, const Elf64_Shdr& list) {
    const Elf64_Shdr table = elf.section(list.sh_link);
    const auto symbols = records<Elf64_Sym>(elf.bytes(table));
    for (const auto& [address, info, addend] : records<Elf64_Rela>(elf.bytes(list))) {
        u64 value = addend;
        if (is_of_a_symbol(ELF64_R_TYPE(info))) {
            const Elf64_Sym& symbol = symbols.at(ELF64_R_SYM(info));
            value += symbol.st_shndx != SHN_UNDEF ? symbol.st_value
                                                  : import(elf.name(table.sh_link, symbol.st_name));
        } else if (!is_relative(ELF64_R_TYPE(info))) {
            continue;
        }
        if (bytes_at(address).size() < sizeof value) throw std::runtime_error("it is damaged");
        std::memcpy(&bytes_[address - start_], &value, sizeof value);
    }
}

u64 Image::address_of(const std::string& name) const {
    const auto found = symbols_.find(name);
    if (found == symbols_.end()) throw Refusal("the library has no " + name);
    return found->second.address;
}

bool Image::is_compiled_function(u64 address) const {
    const auto found = functions_.find(address);
    return found != functions_.end() && found->second.starts_with("_Z");
}

std::string Image::function_at(u64 address) const {
    if (const auto found = imports_.find(address); found != imports_.end()) return found->second;
    auto next = functions_.upper_bound(address);
    if (next == functions_.begin()) return "no function";
    --next;
    return short_name(next->second) + "+" + hexadecimal(address - next->first);
}

std::vector<std::string> Image::lines_at(u64 address) const {
    return check::source_lines(file_, {address});
}

std::string hexadecimal(u64 number) {
    return (std::ostringstream() << "0x" << std::hex << number).str();
}

}  // namespace dodeca::binary
