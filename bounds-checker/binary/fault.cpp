#include "binary/fault.hpp"

#include <sstream>

#include "rules/carry.hpp"

namespace dodeca::binary {

void refuse(const Fault& fault) {
    std::ostringstream text;
    text.precision(17);
    if (fault.kind == Fault::half_finished) text << "no rule takes a half-finished carry here";
    if (fault.kind == Fault::wrong_constant)
        text << "no rule takes the constant " << std::bit_cast<double>(fault.number) << " here";
    if (fault.kind == Fault::wrong_reduction) text << fault.complaint;
    if (fault.kind == Fault::large_quotient) text << check::quotient_too_large;
    if (fault.kind == Fault::large_estimate) text << "a sum of fractions may pass 2^50";
    if (fault.kind == Fault::overflow) {
        text << "possible overflow: a result may reach "
             << (fault.number == check::huge ? "2^64 or more" : std::to_string(fault.number))
             << ", which is more than 2^53";
    }
    throw Refusal(text.str());
}

}  // namespace dodeca::binary
