#include "core/peers/default_sender.h"

#include "core/compose/step_settings.h"
#include "core/peers/someip/simulated_service.h"
#include "core/someip/message.h"
#include "core/util/text.h"

namespace reprowire::peers {

namespace {

struct StartedPeer {
    std::string name{};
    std::string_view action{};
    /// It is absent for a participant, and while the step names no valid service.
    std::optional<u16> service{};
};

/// The latest peer comes first.
std::vector<StartedPeer> peersBefore(const compose::Scenario& scenario, std::size_t place)
{
    std::vector<StartedPeer> peers;
    for (const std::shared_ptr<const compose::Step>& step : std::span(scenario.steps).first(place)) {
        if (!step->action || !step->action->traits.startsPeer || !step->action->setting("name"))
            continue;
        const yaml::Item* name = compose::valueIn(step->settings, "name");
        StartedPeer peer{std::string(name ? name->text : step->action->setting("name")->fallback), step->action->key};
        if (const yaml::Item* service = compose::valueIn(step->settings, "service"))
            std::ignore = compose::catchStepErrors([&] {
                peer.service = SimulatedService(scenario, compose::orThrow(scenario.expand(service->text))).id();
            });
        peers.insert(peers.begin(), std::move(peer));
    }
    return peers;
}

/// The kind of peer that sends such a message, and the message's service. The action is empty if no peer does.
StartedPeer senderOf(const compose::Draft& message)
{
    if (message.format() == compose::Format::Rtps)
        return {.action = "participant"};
    if (message.format() != compose::Format::SomeIp)
        return {};
    wire::Cursor cursor(message.bytes());
    const someip::Message walked = someip::walkMessage(cursor);
    bool isOfServer = walked.header.kind() == someip::MessageType::Notification || walked.header.isAnswer();
    u16 service = walked.header.service;
    if (walked.discovery && !walked.discovery->entries.empty()) {
        using enum someip::EntryAction;
        const someip::Entry& entry = walked.discovery->entries.front();
        isOfServer = entry.action() != Find && entry.action() != Subscribe && entry.action() != StopSubscribe;
        service = entry.service;
    }
    return {.action = isOfServer ? "someip_server" : "someip_client", .service = service};
}

} // namespace

compose::Scenario sentThroughPeers(compose::Scenario added, const compose::Scenario& scenario, std::size_t place)
{
    const std::vector<StartedPeer> peers = peersBefore(scenario, place);
    bool hasChanged = false;
    for (std::shared_ptr<const compose::Step>& step : added.steps) {
        // Only a link can split a message.
        if (peers.empty() || step->action || step->split.size != 0 || !added.link(step->via))
            continue;
        const StartedPeer wanted = senderOf(step->message);
        auto peer = std::ranges::find_if(peers, [&](const StartedPeer& one) {
            return one.action == wanted.action && one.service == wanted.service;
        });
        if (peer == peers.end())
            peer = std::ranges::find(peers, wanted.action, &StartedPeer::action);
        // A link of that name would take the place of the peer.
        if (peer == peers.end() || scenario.link(peer->name))
            continue;
        auto moved = std::make_shared<compose::Step>(*step);
        moved->via = peer->name;
        step = std::move(moved);
        hasChanged = true;
    }
    if (hasChanged)
        added.remove(std::vector<bool>(added.steps.size()));
    return added;
}

} // namespace reprowire::peers
