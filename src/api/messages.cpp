// The C entry points of hashing a message that comes in pieces.
#include <array>
#include <bit>

#include "api/codecs.hpp"
#include "dodeca.h"

namespace dodeca::api {
namespace {

/// Tells a message from a struct that was never set. It is "message1" in ASCII.
constexpr std::uint64_t message_tag = 0x6d65737361676531;

struct Message {
    std::uint64_t tag = message_tag;
    Sha256 so_far = start_of_message();
    std::array<std::uint64_t, 34> spare{};  // The public struct has room for a larger hash.
};

constexpr std::size_t message_frames = 6 * sizeof(Message);

dodeca_status check_message(const dodeca_message* message) {
    if (message == nullptr) return DODECA_ERROR_NULL;
    return message->opaque[0] == message_tag ? DODECA_OK : DODECA_ERROR_BAD_OBJECT;
}

template <class Object>
dodeca_status hash_message(const dodeca_curve* curve, Object* out, const dodeca_message* message,
                           const std::uint8_t* tag, std::size_t tag_length) {
    if (const dodeca_status status = check_message(message); status != DODECA_OK) return status;
    return wiped(message_frames, [&] {
        return hash(curve, out, nullptr, 0, tag, tag_length,
                    std::bit_cast<Message>(*message).so_far);
    });
}

}  // namespace
}  // namespace dodeca::api

namespace api = dodeca::api;

dodeca_status dodeca_message_init(dodeca_message* out) {
    if (out == nullptr) return DODECA_ERROR_NULL;
    *out = std::bit_cast<dodeca_message>(api::Message{});
    return DODECA_OK;
}

dodeca_status dodeca_message_append(dodeca_message* message, const uint8_t* bytes, size_t length) {
    if (bytes == nullptr && length != 0) return DODECA_ERROR_NULL;
    const dodeca_status status = api::check_message(message);
    if (status != DODECA_OK) return status;
    return api::wiped(api::message_frames, [&] {
        auto longer = std::bit_cast<api::Message>(*message);
        longer.so_far.add({bytes, length});
        *message = std::bit_cast<dodeca_message>(longer);
        return DODECA_OK;
    });
}

dodeca_status dodeca_message_to_g1(const dodeca_curve* curve, dodeca_g1* out,
                                   const dodeca_message* message, const uint8_t* tag,
                                   size_t tag_length) {
    return api::hash_message(curve, out, message, tag, tag_length);
}

dodeca_status dodeca_message_to_g2(const dodeca_curve* curve, dodeca_g2* out,
                                   const dodeca_message* message, const uint8_t* tag,
                                   size_t tag_length) {
    return api::hash_message(curve, out, message, tag, tag_length);
}
