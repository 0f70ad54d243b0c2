#pragma once

#include "core/index/decode_rule.h"
#include "core/someip/discovery.h"

#include <set>

namespace reprowire::index {

/// Decides what traffic carries: by the user's rules, by content, and by what has been seen on its endpoints.
class Recognizer {
public:
    explicit Recognizer(DecodeRules rules) : m_rules(std::move(rules)) {}

    std::optional<Protocol> ruleFor(const net::Flow& flow) const;
    /// `isClear` if a walk has found it to be sound SOME/IP. `proven` is the flow's own note that it has carried such.
    Protocol judgeDatagram(const net::Flow& flow, ByteView datagram, std::size_t missing, bool isClear, bool& proven);
    /// Service discovery has named one of its ends.
    bool isAnnounced(const net::Flow& flow) const { return touches(m_announced, flow); }
    void learn(const someip::Discovery& discovery);

private:
    using Endpoints = std::set<std::pair<net::Endpoint, net::Transport>>;
    static bool touches(const Endpoints& endpoints, const net::Flow& flow);

    DecodeRules m_rules;
    Endpoints m_announced;
    Endpoints m_proven;
};

} // namespace reprowire::index
