#pragma once

#include "core/peers/peer.h"
#include "core/wire/field_values.h"

#include <memory>

namespace reprowire::peers {

/// Reads the part of a message that the user wrote in a step, as `compose::readPart` does. A mistake throws.
wire::Node readUserPart(const wire::WalkFunction& walk, const yaml::Item& item, const wire::Nodes& preset = {});
/// Throws if a computed value does not fit in its field.
Bytes encoded(wire::Node& tree);

/// A message or a payload whose fields may change each time it is sent, as with `{speed: {count: 1}}`. Copies share
/// their counters.
class VaryingMessage {
public:
    /// Throws if the tree cannot be encoded, so that a dry run finds the mistake.
    explicit VaryingMessage(wire::Node tree);

    /// Advances the varying fields. The tree is not encoded yet, so that the caller can still fill in its ids.
    wire::Node& next(const PeerContext& context);

private:
    std::shared_ptr<wire::Series> m_series;
};

} // namespace reprowire::peers
