#pragma once

#include "core/rtps/payload_type_choice.h"
#include "core/rtps/type_resolver.h"

namespace reprowire::rtps {

/// These functions add the typed values of a sample to the walk of its message.

/// Adds the values and the instance of a payload that the cursor has already read as bytes. The payload may be empty.
void showSample(wire::Cursor& cursor, TypeResolver& typeResolver, const Submessage& data, ByteView payload);

/// In the composer, a payload's values replace its bytes. This says which types to use.
struct ComposerContext {
    /// May be null.
    const DdsTypeRegistry* ddsTypes = nullptr;
    /// The types of the payloads that are still to be decoded, in order.
    std::span<const PayloadTypeChoice> typeChoices{};
};

/// Walks a payload and its encapsulation header by its type. Without a type it reads nothing and returns false.
bool walkTyped(wire::Cursor& cursor, ComposerContext& composer, bool keyOnly);
/// The type and dialect of each payload in a draft's tree.
std::vector<PayloadTypeChoice> typeChoicesOf(const wire::Node& tree);
/// The children of a new payload of that type, to be completed by a walk.
std::vector<wire::Node> payloadStart(const PayloadTypeChoice& typeChoice);
/// Computes PID_KEY_HASH from the typed payload of the same submessage.
Result<wire::OwnedValue> computeKeyHash(const wire::NodeContext& context);

extern const wire::GeneratedField sampleType;

} // namespace reprowire::rtps
