#pragma once

#include "core/rtps/payload_type_choice.h"
#include "core/rtps/type_resolver.h"

namespace reprowire::rtps {

/// What a sample's type adds to a walk of its message.

/// Adds the values of a payload that the cursor has passed, and its instance. There may be no payload.
void showSample(wire::Cursor& cursor, TypeResolver& typeResolver, const Submessage& data, ByteView payload);

/// For the composer, which has values in place of bytes.
struct ComposerContext {
    /// May be null.
    const DdsTypeRegistry* ddsTypes = nullptr;
    /// For the payloads that are still to be decoded, in order.
    std::span<const PayloadTypeChoice> typeChoices{};
};

/// Walks a payload by its type, from its header on. False, with nothing read, if it has none.
bool walkTyped(wire::Cursor& cursor, ComposerContext& editing, bool keyOnly);
/// Of each payload of a draft.
std::vector<PayloadTypeChoice> typeChoicesOf(const wire::Node& tree);
/// The children of a new payload of that type, to be completed by a walk.
std::vector<wire::Node> payloadStart(const PayloadTypeChoice& typeChoice);
/// For PID_KEY_HASH, from the typed payload of the same submessage.
Result<wire::OwnedValue> computeKeyHash(const wire::NodeContext& context);

extern const wire::GeneratedField sampleType;

} // namespace reprowire::rtps
