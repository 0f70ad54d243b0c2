#pragma once

#include "core/analysis/services/system.h"
#include "core/analysis/survey.h"

namespace reprowire::analysis::services {

/// The system as it is being described, with the words for its parts.
class Scene {
public:
    Scene(const System& known, Survey& into);

    /// "Climate 0x1234.1"
    std::string nameOf(u16 service, u16 instance) const;
    std::string nameOf(const Instance& instance) const { return nameOf(instance.key.service, instance.key.id); }
    /// "0x1234.1 method 0x0001"
    std::string nameOf(const Provider& provider, u16 member) const;
    std::string host(const net::IpAddress& address) const { return survey.names.host(address); }
    Facts subjectOf(const Provider& provider, u16 member) const;
    ItemId hostItem(const net::IpAddress& address);
    /// A lane that also shows the host's reboots.
    Lane laneOf(std::string title, const Track& track, const net::IpAddress& host) const;
    /// The item of a method or an event, with what the two have in common.
    Item memberItem(const Provider& provider, u16 member) const;
    Lane memberLane(const Provider& provider, u16 member, const Track& track) const;

    const System& system;
    Survey& survey;
    /// The calls that are unanswered by now.
    std::map<const Method*, Silence> silences;
};

std::string keyOf(const net::IpAddress& host);
std::string keyOf(const Instance& instance);
std::string keyOf(const Provider& provider, u16 member);
std::string keyOf(u16 service, u16 member, const Port& port);
Facts subjectOf(const Instance& instance);
/// A display filter for the messages of a service at one port.
std::string filterOf(const Port& port, u16 service);

/// Adds the items, lanes and findings of SOME/IP.
void describe(const System& system, Survey& survey);
ItemId describeInstance(Scene& scene, const Instance& instance);
void describeSubscriptions(Scene& scene, const Instance& instance, ItemId parent);
void describeSearches(Scene& scene);
void judgeHosts(Scene& scene);
void describeMethod(Scene& scene, const Provider& provider, u16 id, ItemId parent);
void describeEvent(Scene& scene, const Provider& provider, u16 id, ItemId parent);
void judgeMessages(Scene& scene);

} // namespace reprowire::analysis::services
