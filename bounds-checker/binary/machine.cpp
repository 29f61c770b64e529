#include "binary/machine.hpp"

#include <algorithm>
#include <utility>

#include "binary/arm.hpp"
#include "binary/x86.hpp"

namespace dodeca::binary {
namespace {

constexpr u64 end_of_call = Memory::start - 16;
/// No function of a table comes near this many instructions.
constexpr u64 longest_path = u64{1} << 32U;

struct Replacement : Instruction {
    std::function<void()> body;

    void run(Machine& /*machine*/) const override { body(); }
};

}  // namespace

Machine::Machine(const Image& image, Modes modes) : modes(modes), image(image), memory(image) {}

std::unique_ptr<Machine> Machine::of(const Image& image) {
    std::unique_ptr<Machine> machine;
    if (image.architecture() == Architecture::x86_64) {
        machine = std::make_unique<x86::Cpu>(image);
    } else {
        machine = std::make_unique<arm::Cpu>(image);
    }
    supply_imports(*machine);
    return machine;
}

void Machine::replace(u64 function, std::function<void()> body) {
    auto replacement = std::make_unique<Replacement>();
    replacement->address = function;
    replacement->text = "its first instruction";
    replacement->body = std::move(body);
    instructions_[function] = std::move(replacement);
    for (auto& [address, instruction] : instructions_)
        instruction->following = instruction->last_target = nullptr;
    current_ = nullptr;
}

void Machine::give(const Word& value) {
    result(0) = value;
    return_to_caller();
}

void Machine::soil_vectors() {
    unsigned k = 0;
    for (const auto& [kind, words, kept] : registers) {
        if (kind == Register::vector)
            std::ranges::fill(words.first(words_in_vector(k++)).subspan(kept), any_word());
    }
}

void Machine::require_clean_vectors() const {
    unsigned k = 0;
    for (const auto& [kind, words, kept] : registers) {
        if (kind != Register::vector) continue;
        for (const Word& x : words.first(words_in_vector(k))) {
            if ((x.least() ^ x.most()) != unwritten_bits(x))
                throw Refusal("it returns with a secret in vector register " + std::to_string(k));
        }
        ++k;
    }
}

void Machine::enter(u64 function) {
    calls_.push_back(current_->address);
    jump(function);
    if (summaries.replay_or_record(function, calls_.size()))
        leave(known(current_->address + current_->length), known(top_of_frames()));
}

void Machine::leave(const Word& address, const Word& stack_pointer) {
    jump(public_value(address, "a return address"));
    memory.release_stack(public_value(stack_pointer, "the stack pointer"));
    if (summaries.is_recording_at(calls_.size()))
        summaries.finish(next_ == calls_.back() + instruction_at(calls_.back()).length);
    if (!calls_.empty()) calls_.pop_back();
}

Instruction& Machine::instruction_at(u64 address) {
    if (const auto found = instructions_.find(address); found != instructions_.end())
        return *found->second;
    if (image.bytes_at(address).empty())
        throw Refusal("it jumps out of the library, to " + hexadecimal(address));
    return *(instructions_[address] = decode(address));
}

void Machine::call(u64 function, const std::vector<Word>& arguments) {
    begin(end_of_call, arguments);
    run(function, end_of_call);
}

void Machine::run(u64 start, u64 end) {
    calls_.clear();
    current_ = nullptr;
    summaries.forget_open_calls();
    end_ = end;
    current_ = &instruction_at(start);
    resume();
}

void Machine::resume() {
    for (u64 count = 1; count < longest_path; ++count) {
        Instruction& instruction = *current_;
        const u64 after = instruction.address + instruction.length;
        next_ = after;
        ++work;
        summaries.reveal(instruction.arguments_read);
        instruction.run(*this);
        Instruction*& next = next_ == after ? instruction.following : instruction.last_target;
        if (next_ == end_) {
            current_ = nullptr;
            return;
        }
        if (next == nullptr || next->address != next_) next = &instruction_at(next_);
        current_ = next;
    }
    throw Refusal("the path does not end");
}

}  // namespace dodeca::binary
