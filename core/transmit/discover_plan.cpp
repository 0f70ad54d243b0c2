#include "core/transmit/discover_plan.h"

#include "core/analysis/discover_traffic.h"
#include "core/compose/step_settings.h"
#include "core/index/row_reader.h"
#include "core/net/subnet.h"
#include "core/rtps/port_mapping.h"
#include "core/rtps/ros.h"
#include "core/someip/message.h"
#include "core/transmit/sockets.h"
#include "core/util/text.h"
#include "core/util/time_text.h"
#include "core/wire/value_text.h"

#include <QNetworkInterface>
#include <QRandomGenerator>

namespace reprowire::transmit {

namespace {

constexpr u32 highestDomainId = 232;

template <class Values>
std::string addressList(const Values& values)
{
    std::vector<std::string> texts;
    for (const auto& value : values)
        texts.push_back(value.text());
    return joined(texts, ", ");
}

void noteRtpsFlow(const net::Flow& flow, SeenDiscovery& seen, std::set<u32>& ofUnicast)
{
    const std::optional<u32> domain = rtps::domainOfPort(flow.destination);
    if (!domain || *domain > highestDomainId)
        return;
    if (!flow.destination.address.isMulticast()) {
        ofUnicast.insert(*domain);
        return;
    }
    SeenDiscovery::Domain& known = seen.domains[*domain];
    if (flow.destination.port == rtps::spdpMulticastPortOf(*domain))
        known.groups.insert(flow.destination.address);
}

class DiscoverPlanner {
public:
    explicit DiscoverPlanner(const DiscoverRequest& request) : m_request(request), m_seen(request.seen)
    {
        m_plan.interface = request.interface;
    }

    /// Throws a `StepError` for a mistake in the request.
    DiscoverPlan plan()
    {
        m_plan.duration = compose::orThrow(compose::parsePause(m_request.duration), translated("duration"));
        if (m_plan.duration < 100 * millisecond || m_plan.duration > 600 * second)
            throw compose::StepError{phrase("the duration must be between 100 ms and 10 minutes")};
        for (const std::string& assignment : m_request.peerSettings)
            takeSetting(assignment);
        chooseAddress();
        for (const u32 domain : chosenDomains())
            addParticipant(domain);
        if (!m_plan.domains.empty())
            m_plan.description.emplace_back(
                translated("Each participant that answers is asked for its endpoints, QoS and types, and for the names "
                           "of its ROS 2 nodes. No other topic is read, and none is written."));
        for (const net::Endpoint& group : chosenSdGroups())
            addClient(group);
        if (m_plan.scenario.steps.empty())
            throw compose::StepError{m_plan.warnings.empty()
                                         ? phrase("there is nothing to ask for; give a DDS domain or an SD group")
                                         : m_plan.warnings.back()};
        m_plan.scenario.add("wait", yaml::Item().add("for", exactDurationText(m_plan.duration)));
        m_plan.description.push_back(phrase("Everything is sent from {} through {}, and ends after {}.",
                                            m_address.text(), printable(m_plan.interface),
                                            durationText(m_plan.duration)));
        checkVlan();
        return m_plan;
    }

private:
    std::string given(std::string_view key) const
    {
        const yaml::Item* value = compose::valueIn(m_plan.peerSettings, key);
        return value ? value->text : "";
    }
    bool isOwnHost() const { return given("address").find('/') != std::string::npos; }

    void takeSetting(std::string_view assignment)
    {
        constexpr auto keys = std::to_array<std::string_view>(
            {"address", "mac", "vlan", "priority", "gateway", "group", "discover", "sd"});
        const std::size_t sign = assignment.find('=');
        const std::string_view key = trimmed(assignment.substr(0, sign));
        if (sign == std::string_view::npos)
            throw compose::StepError{phrase("\"{}\" is not of the form NAME=VALUE", printable(assignment))};
        if (std::ranges::count(keys, key) == 0)
            throw compose::StepError{
                phrase("there is no setting \"{}\"; give one of {}", printable(key), joined(keys, ", "))};
        const compose::Setting& setting =
            *compose::actionNamed(key == "sd" ? "someip_client" : "participant").setting(key);
        m_plan.peerSettings =
            compose::orThrow(withSetting(m_plan.peerSettings, setting, trimmed(assignment.substr(sign + 1))), key);
    }

    void chooseAddress()
    {
        if (m_plan.interface.empty())
            throw compose::StepError{phrase("choose an interface")};
        const std::string text = given("address");
        if (text.empty()) {
            const std::vector<net::IpAddress> present = compose::orThrow(addressesOf(m_plan.interface));
            const auto own = std::ranges::find_if_not(
                present, [](const net::IpAddress& one) { return !one.isV4() && isLinkLocal(one); });
            if (own == present.end())
                throw compose::StepError{
                    phrase("{} has no address; give Discover one of its own, as in address=192.0.2.50/24",
                           printable(m_plan.interface))};
            m_address = *own;
            return;
        }
        const std::optional<net::IpAddress> address = net::IpAddress::parse(text.substr(0, text.find('/')));
        if (!address)
            throw compose::StepError{phrase("{}: \"{}\" is not an IP address", "address", printable(text))};
        m_address = *address;
    }

    bool isOnLink(const net::IpAddress& host) const
    {
        if (isOwnHost())
            return toQt(host).isInSubnet(QHostAddress::parseSubnet(QString::fromStdString(given("address"))));
        return std::ranges::any_of(
            QNetworkInterface::interfaceFromName(QString::fromStdString(m_plan.interface)).addressEntries(),
            [&](const QNetworkAddressEntry& entry) {
                return fromQt(entry.ip()) == m_address && toQt(host).isInSubnet(entry.ip(), entry.prefixLength());
            });
    }

    /// Warns if the peer cannot send to that group.
    bool canJoin(const net::IpAddress& group)
    {
        if (group.isV4() != m_address.isV4())
            warn(phrase("the capture shows discovery at {}, which needs an address of that IP version", group.text()));
        return group.isV4() == m_address.isV4();
    }

    void warn(std::string warning)
    {
        if (std::ranges::count(m_plan.warnings, warning) == 0)
            m_plan.warnings.push_back(std::move(warning));
    }

    std::set<u32> chosenDomains() const
    {
        std::set<u32> domains;
        if (equalIgnoringCase(trimmed(m_request.domains), "none"))
            return domains;
        for (const std::string_view text : split(m_request.domains, ','))
            domains.insert(
                static_cast<u32>(compose::orThrow(wire::parseUnsigned(text, highestDomainId), translated("domain"))));
        if (!domains.empty())
            return domains;
        for (const auto& [id, domain] : m_seen.domains)
            domains.insert(id);
        return domains.empty() ? std::set<u32>{0} : domains;
    }

    /// The user's settings that this kind of peer has.
    yaml::Item settingsFor(std::string_view action, std::string name) const
    {
        yaml::Item settings = yaml::Item().add("name", std::move(name)).add("interface", m_plan.interface);
        for (const yaml::Item& setting : m_plan.peerSettings.children) {
            if (compose::actionNamed(action).setting(setting.key))
                settings.add(setting.key, setting);
        }
        return settings;
    }

    /// The hosts that get the announcement by unicast, because they may not listen to multicast.
    std::string unicastHostsOf(const SeenDiscovery::Domain& seen) const
    {
        constexpr std::size_t mostHosts = 32;
        if (m_address.isLoopback())
            return m_address.isV4() ? "127.0.0.1" : "::1";
        std::vector<net::IpAddress> hosts;
        for (const net::IpAddress& host : seen.hosts) {
            if (seen.groups.empty() && hosts.size() < mostHosts && isOnLink(host))
                hosts.push_back(host);
        }
        return addressList(hosts);
    }

    void addParticipant(u32 domain)
    {
        const auto found = m_seen.domains.find(domain);
        SeenDiscovery::Domain seen = found == m_seen.domains.end() ? SeenDiscovery::Domain() : found->second;
        yaml::Item settings = settingsFor("participant", fmt::format("Reprowire Discover {}", domain));
        std::string groups = given("group");
        if (groups.empty()) {
            std::erase_if(seen.groups, [&](const net::IpAddress& group) { return !canJoin(group); });
            groups = addressList(seen.groups);
            if (groups.empty())
                groups = m_address.isV4() ? "239.255.0.1" : "ff02::ffff:efff:1, ff1e::ffff:efff:1";
            settings.add("group", groups);
        }
        std::string hosts = given("discover");
        if (hosts.empty() && !(hosts = unicastHostsOf(seen)).empty())
            settings.add("discover", hosts);
        m_plan.scenario.add("participant", settings.add("domain", std::to_string(domain))
                                               .add("prefix", fmt::format("{:016x}{:08x}", analysis::discoverPrefix,
                                                                          QRandomGenerator::global()->generate()))
                                               .add("fetch_types", "true"));
        // This reader is announced only if a ROS 2 node is found.
        m_plan.scenario.add("reader", yaml::Item()
                                          .add("topic", std::string(rtps::ros::graphTopic))
                                          .add("type", std::string(rtps::ros::graphType))
                                          .add("keyed", "false")
                                          .add("follow_writers", "true"));
        m_plan.domains.push_back(domain);
        std::vector<std::string> places;
        if (!equalIgnoringCase(groups, "none"))
            places.push_back(phrase("port {} of {}", rtps::spdpMulticastPortOf(domain), printable(groups)));
        if (!hosts.empty())
            places.push_back(phrase("ports {} to {} of {}", rtps::spdpMulticastPortOf(domain) + 10,
                                    rtps::spdpMulticastPortOf(domain) + 28, printable(hosts)));
        if (places.empty())
            throw compose::StepError{phrase("with group=none, give the hosts to ask, as in discover=192.0.2.1")};
        m_plan.description.push_back(
            phrase("A participant joins DDS domain {}, and announces itself to {}.", domain, joined(places, "; ")));
    }

    std::set<net::Endpoint> chosenSdGroups()
    {
        if (equalIgnoringCase(given("sd"), "none"))
            return {};
        if (!given("sd").empty())
            return {compose::orThrow(net::Endpoint::parse(given("sd")), "sd")};
        std::set<net::Endpoint> groups = m_seen.sdGroups;
        std::erase_if(groups, [&](const net::Endpoint& group) { return !canJoin(group.address); });
        if (groups.empty())
            groups.insert(compose::orThrow(
                net::Endpoint::parse(m_address.isV4() ? "224.244.224.245:30490" : "[ff14::4:0]:30490")));
        return groups;
    }

    /// On loopback a client gets an address of its own.
    bool sharesPortWithStack(u16 port) const
    {
        if (isOwnHost() || (m_address.isLoopback() && given("address").empty()))
            return false;
        Direct<QUdpSocket> probe;
        return !probe.bind(toQt(m_address, m_plan.interface), port, QAbstractSocket::DontShareAddress) &&
               probe.error() == QAbstractSocket::AddressInUseError;
    }

    void addClient(const net::Endpoint& group)
    {
        // The session ids of our Finds start at 1. Servers would take that for a reboot of the other program, and end
        // its subscriptions.
        if (sharesPortWithStack(group.port))
            return warn(phrase("no Find is sent, because it would disturb the program that uses port {} on this "
                               "machine; give Discover an address of its own, as in address=192.0.2.50/24",
                               group.port));
        yaml::Item settings = settingsFor("someip_client", fmt::format("find_{}", m_plan.sdGroups.size() + 1));
        if (given("sd").empty())
            settings.add("sd", group.text());
        m_plan.scenario.add("someip_client",
                            settings.add("service", "0xffff").add("ttl", std::to_string(analysis::discoverFindTtl)));
        m_plan.sdGroups.push_back(group);
        m_plan.description.push_back(
            phrase("A SOME/IP Find for all services goes to {}, four times. Nothing is subscribed to or called.",
                   group.text()));
    }

    void checkVlan()
    {
        if (!given("vlan").empty() || m_seen.vlans.empty() || m_seen.vlans.contains(0))
            return;
        warn(phrase("the captured frames have VLAN tags; unless {} adds the tag, give the settings vlan={} and address",
                    printable(m_plan.interface), *m_seen.vlans.begin()));
    }

    const DiscoverRequest& m_request;
    const SeenDiscovery& m_seen;
    DiscoverPlan m_plan;
    net::IpAddress m_address;
};

} // namespace

SeenDiscovery SeenDiscovery::in(const index::Snapshot& snapshot, const analysis::SystemRecords& records)
{
    SeenDiscovery seen;
    std::set<u32> ofUnicast;
    std::set<net::IpAddress> hostsWithoutDomain;
    index::RowReader reader(snapshot);
    std::vector<bool> isFlowKnown(snapshot.store->flows.size());
    for (index::RowId id = 0; id < snapshot.rowCount; ++id) {
        const index::Row& row = snapshot.row(id);
        if (row.protocol == index::Protocol::Other || isFlowKnown[row.flow])
            continue;
        isFlowKnown[row.flow] = true;
        const net::Flow& flow = snapshot.flowOf(id);
        const ByteView message = reader.message(id);
        if (row.protocol == index::Protocol::Rtps)
            noteRtpsFlow(flow, seen, ofUnicast);
        else if (flow.destination.address.isMulticast() && message.size() >= someip::headerSize &&
                 someip::readHeader(message).isDiscovery())
            seen.sdGroups.insert(flow.destination);
    }
    for (const analysis::ParticipantRecord& participant : records.participants) {
        const bool hasDomain = participant.domain && *participant.domain <= highestDomainId;
        (hasDomain ? seen.domains[*participant.domain].hosts : hostsWithoutDomain)
            .insert(participant.addresses.begin(), participant.addresses.end());
        seen.vlans.insert(participant.link.vlans.begin(), participant.link.vlans.end());
    }
    for (const analysis::HostRecord& host : records.hosts)
        seen.vlans.insert(host.link.vlans.begin(), host.link.vlans.end());
    // A unicast port is a weak sign of a domain, so it counts only for participants that nothing else places.
    constexpr std::size_t mostGuesses = 4;
    if (!hostsWithoutDomain.empty() && ofUnicast.size() <= mostGuesses) {
        for (const u32 domain : ofUnicast)
            seen.domains.try_emplace(domain);
    }
    if (!hostsWithoutDomain.empty() && seen.domains.empty())
        seen.domains.try_emplace(0);
    for (auto& [id, domain] : seen.domains)
        domain.hosts.insert(hostsWithoutDomain.begin(), hostsWithoutDomain.end());
    return seen;
}

Result<DiscoverPlan> DiscoverPlan::of(const DiscoverRequest& request)
{
    DiscoverPlan plan;
    return compose::catchStepErrors([&] { plan = DiscoverPlanner(request).plan(); }).map([&] { return plan; });
}

} // namespace reprowire::transmit
