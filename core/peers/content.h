#pragma once

#include "core/peers/peer.h"

namespace reprowire::peers {

/// A message from the keys of a scenario. Peers write theirs so too, which keeps each field described once.
compose::Draft draftOf(const compose::MessageFormat& messageFormat, const yaml::Item& keys);
yaml::Item keysOf(const std::string& text);
Bytes encoded(wire::Node& tree);

/// A message whose fields may vary from one sending to the next.
class Content {
public:
    explicit Content(const compose::Draft& draft) : m_series(std::make_shared<wire::Series>(draft.tree())) {}

    /// Not encoded yet.
    wire::Node& next(const Context& context);

private:
    std::shared_ptr<wire::Series> m_series;
};

} // namespace reprowire::peers
