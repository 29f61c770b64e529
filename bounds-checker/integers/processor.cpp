#include "integers/processor.hpp"

#include <cstring>

#include "binary/machine.hpp"

namespace dodeca::integers {
namespace {

// The library lies below all of these.
constexpr u64 top_of_stack = u64{1} << 40U;
constexpr u64 stack_size = u64{1} << 16U;
constexpr u64 gap = 4096;
constexpr u64 caller = top_of_stack / 2;

constexpr unsigned longest_path = 1'000'000;

}  // namespace

Processor::Processor(binary::Machine& decoder)
    : decoder_(&decoder),
      architecture_(decoder.image.architecture() == binary::Architecture::x86_64 ? amd64()
                                                                                 : aarch64()),
      regions_{{top_of_stack - stack_size, top_of_stack, true}} {}

/// As the C library's functions, which may change every register that a caller does not keep.
void Processor::call_import(const std::string& name) {
    const u64 destination = pointer_argument(0);
    const u64 bytes = pointer_argument(2);
    if (bytes % 8 != 0 || bytes > stack_size) throw Unproved("no rule covers a call of " + name);
    std::vector<Word> words;
    if (name == "memcpy" || name == "memmove") {
        words = words_at(pointer_argument(1), bytes / 8);
    } else if (name == "memset" && pointer_argument(1) == 0) {
        words.assign(bytes / 8, Word::of(0));
    } else {
        throw Unproved("no rule covers a call of " + name);
    }
    for (std::size_t k = 0; k < words.size(); ++k) store(destination + 8 * k, words[k]);

    next = (architecture_.link ? general[*architecture_.link] : pop()).known_bits("a return");
    std::array<Word, 33> after;
    for (const unsigned k : architecture_.preserved) after[k] = general[k];
    after[architecture_.result] = Word::of(destination);
    general = after;
    forget_flags_and_vectors();
}

u64 Processor::room(unsigned count) {
    const u64 start = (regions_.back().end / gap + 2) * gap;
    regions_.push_back({start, start + 8 * count, true});
    return start;
}

u64 Processor::variable(const std::vector<Value>& words) {
    const u64 start = room(words.size());
    for (std::size_t k = 0; k < words.size(); ++k) store(start + 8 * k, words[k]);
    return start;
}

u64 Processor::operand(const std::vector<Value>& words) {
    const u64 start = variable(words);
    regions_.back().is_writable = false;
    return start;
}

std::vector<Word> Processor::words_at(u64 address, unsigned count) {
    std::vector<Word> words;
    words.reserve(count);
    for (unsigned k = 0; k < count; ++k) words.push_back(load(address + 8 * k));
    return words;
}

const Processor::Region* Processor::region_of(u64 address, unsigned width) const {
    if (width > 64 || address % (width / 8) != 0)
        throw Unproved("no rule covers an access across words");
    for (const Region& region : regions_) {
        if (region.start <= address && address < region.end) return &region;
    }
    return nullptr;
}

Word Processor::load(u64 address, unsigned width) {
    if (region_of(address, width) != nullptr) {
        const Word& whole = memory[address / 8 * 8];
        return width == 64 ? whole : shifted_right(whole, address % 8 * 8).as_unsigned(width);
    }
    const auto bytes = decoder_->image.bytes_at(address);
    if (bytes.size() < width / 8) throw Unproved("it reads outside its operands");
    if (decoder_->image.is_variable(address, width / 8)) throw Unproved("it reads a variable");
    u64 constant = 0;
    std::memcpy(&constant, bytes.data(), width / 8);
    return Word::of(constant);
}

void Processor::store(u64 address, const Word& value, unsigned width) {
    const Region* const region = region_of(address, width);
    if (region == nullptr || !region->is_writable) throw Unproved("it writes outside its result");
    Word& whole = memory[address / 8 * 8];
    whole = width == 64 ? value : with_field(whole, address % 8 * 8, width, value);
}

u64 Processor::stack_pointer() const {
    return general[architecture_.stack_pointer].known_bits("the stack pointer");
}

void Processor::push(const Word& value) {
    store(stack_pointer() - 8, value);
    general[architecture_.stack_pointer] = Word::of(stack_pointer() - 8);
}

Word Processor::pop() {
    general[architecture_.stack_pointer] = Word::of(stack_pointer() + 8);
    return load(stack_pointer() - 8);
}

void Processor::forget_flags_and_vectors() {
    flags = {};
    vectors = decltype(vectors)();
    masks = decltype(masks)();
}

void Processor::branch_if(const Value& condition, u64 target) {
    if (Word(condition).known_bits("a branch") != 0) next = target;
}

u64 Processor::pointer_argument(unsigned k) const {
    return general[architecture_.arguments.at(k)].known_bits("an argument");
}

void Processor::enter(u64 function, std::vector<Word> arguments, std::optional<u64> result) {
    if (result && architecture_.result_address) {
        general[*architecture_.result_address] = Word::of(*result);
    } else if (result) {
        arguments.insert(arguments.begin(), Word::of(*result));
    }
    for (std::size_t k = 0; k < arguments.size(); ++k) {
        general[architecture_.arguments.at(k)] = arguments[k];
    }
    general[architecture_.stack_pointer] = Word::of(top_of_stack);
    on_entry_ = general;
    if (architecture_.link) {
        general[*architecture_.link] = Word::of(caller);
    } else {
        push(Word::of(caller));
    }
    next = function;
}

void Processor::step() {
    if (++steps_ > longest_path) throw Unproved("the path does not end");
    const auto& imports = decoder_->image.imports();
    if (const auto found = imports.find(next); found != imports.end()) {
        call_import(found->second);
        return;
    }
    const binary::Instruction& instruction = decoder_->instruction_at(next);
    current_place = next;
    next += instruction.length;
    try {
        // The decoders give no operands for an instruction that the other proof lacks.
        if (instruction.rule_name().empty()) throw Unproved("no rule covers this instruction");
        architecture_.run(*this, instruction);
    } catch (const Unproved& failure) {
        throw Unproved(failure.what(), instruction.address);
    }
    current_place = 0;
}

bool Processor::run_to_loop() {
    while (next != caller) {
        const u64 before = next;
        step();
        if (next <= before) return true;
    }
    for (const unsigned k : architecture_.preserved) {
        if (!general[k].equals(on_entry_[k])) throw Unproved("it changes a register of its caller");
    }
    return false;
}

void Processor::finish() {
    for (bool goes_on = true; goes_on;) goes_on = run_to_loop();
}

}  // namespace dodeca::integers
