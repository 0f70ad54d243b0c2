#pragma once

#include "core/index/loaded_definitions.h"
#include "core/index/row_reader.h"
#include "core/peers/peer_role.h"
#include "core/util/text.h"
#include "core/util/time_text.h"

#include <numeric>

namespace reprowire::peers {

/// The first payloads of a stream, and its period.
class RecordedStream {
public:
    using Keys = yaml::Item;

    void add(Nanoseconds time, ByteView payload)
    {
        constexpr std::size_t mostPayloads = 100;
        constexpr std::size_t mostBytes = 1 << 20;
        if (m_payloads.children.size() == mostPayloads || m_bytes > mostBytes)
            return;
        m_bytes += payload.size();
        m_payloads.push(Keys::of(toHex(payload)));
        m_times.push_back(time);
    }

    bool empty() const { return m_times.empty(); }
    bool isCyclic() const { return m_times.size() > 2; }
    Keys first() const { return m_payloads.children.front(); }
    Keys last() const { return m_payloads.children.back(); }

    /// The median interval, rounded to a tenth of a millisecond.
    std::string period() const
    {
        constexpr Nanoseconds grain = millisecond / 10;
        std::vector<Nanoseconds> gaps(m_times.size());
        std::adjacent_difference(m_times.begin(), m_times.end(), gaps.begin());
        std::sort(gaps.begin() + 1, gaps.end());
        return exactDurationText(std::max((gaps[(gaps.size() + 1) / 2] + grain / 2) / grain, Nanoseconds{1}) * grain);
    }

    Keys addTo(Keys settings) const
    {
        return isCyclic() ? settings.add("payload", Keys().add("list", m_payloads)).add("cycle", period())
                          : settings.add("payload", m_payloads.children.back());
    }

private:
    Keys m_payloads;
    std::vector<Nanoseconds> m_times;
    std::size_t m_bytes = 0;
};

/// What the generators of DDS and SOME/IP scenarios have in common.
class ScenarioGenerator {
public:
    using Keys = yaml::Item;

    ScenarioGenerator(PeerRole role, const index::Snapshot& snapshot, const std::string& interface, Keys given,
                      const std::atomic<bool>& cancel)
        : m_role(role),
          m_snapshot(snapshot),
          m_reader(snapshot),
          m_cancel(cancel),
          m_peerSettings(Keys().add("interface", interface)),
          m_given(std::move(given))
    {
        if (const index::LoadedDefinitionsPtr& loadedDefinitions = snapshot.settings->loadedDefinitions)
            m_scenario = {.types = loadedDefinitions->definitions().paths, .loadedDefinitions = loadedDefinitions};
    }

protected:
    void add(std::string_view action, Keys settings) { m_scenario.add(action, std::move(settings)); }
    /// The note tells the user what to fill in or to check.
    void addWithNote(std::string_view action, Keys settings, std::string note)
    {
        m_scenario.steps.push_back(
            std::make_shared<compose::Step>(compose::Step{.comment = std::move(note),
                                                          .via = {},
                                                          .action = &compose::actionNamed(action),
                                                          .settings = std::move(settings)}));
    }
    /// Adds the step that starts the peer, with `m_peerSettings` and the given settings.
    void addPeer(std::string_view action)
    {
        Keys settings = m_peerSettings;
        for (const Keys& setting : m_given.children) {
            if (!compose::actionNamed(action).setting(setting.key))
                continue;
            std::erase_if(settings.children, [&](const Keys& own) { return own.key == setting.key; });
            settings.add(setting.key, setting);
        }
        add(action, std::move(settings));
    }
    /// Real stacks use no multicast on loopback, so there the participant announces itself by unicast.
    void addParticipant(const analysis::ParticipantRecord& neighbour)
    {
        m_peerSettings.add("domain", std::to_string(neighbour.domain.value_or(0)));
        if (compose::valueIn(m_peerSettings, "interface")->text == "lo" && speaksIpv4())
            m_peerSettings.add("discover", "127.0.0.1");
        addPeer("participant");
    }
    bool speaksIpv4() const
    {
        const Keys* address = compose::valueIn(m_given, "address");
        return !address || address->text.find(':') == std::string::npos;
    }
    Result<compose::Scenario> finishWith(std::string_view action, Keys settings)
    {
        add(action, std::move(settings));
        return m_cancel ? failure("reading the capture was cancelled") : Result<compose::Scenario>(m_scenario);
    }

    const PeerRole m_role;
    const index::Snapshot& m_snapshot;
    index::RowReader m_reader;
    const std::atomic<bool>& m_cancel;
    Keys m_peerSettings;
    const Keys m_given;
    compose::Scenario m_scenario;
};

/// `record` is a topic or a writer, and `endpoint` is any endpoint of that topic.
Result<compose::Scenario> topicScenario(ScenarioGenerator generator, const analysis::RecordRef& record,
                                        const analysis::EndpointRecord& endpoint);
/// Stands in for endpoints of one participant. `isWhole` says that they are all of its endpoints.
Result<compose::Scenario> participantScenario(ScenarioGenerator generator,
                                              const std::vector<const analysis::EndpointRecord*>& endpoints,
                                              bool isWhole);
/// `record` is a service, or one of its eventgroups, subscribers, methods or events.
Result<compose::Scenario> serviceScenario(ScenarioGenerator generator, const analysis::RecordRef& record);

} // namespace reprowire::peers
