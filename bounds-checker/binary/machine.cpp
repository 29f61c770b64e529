#include "binary/machine.hpp"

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

void Machine::leave(const Word& address, const Word& stack_pointer) {
    jump(public_value(address, "a return address"));
    memory.release_stack(public_value(stack_pointer, "the stack pointer"));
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
    current_ = &instruction_at(start);
    for (u64 count = 1; count < longest_path; ++count) {
        Instruction& instruction = *current_;
        const u64 after = instruction.address + instruction.length;
        next_ = after;
        instruction.run(*this);
        Instruction*& next = next_ == after ? instruction.following : instruction.last_target;
        if (next_ == end) {
            current_ = nullptr;
            return;
        }
        if (next == nullptr || next->address != next_) next = &instruction_at(next_);
        current_ = next;
    }
    throw Refusal("the path does not end");
}

}  // namespace dodeca::binary
