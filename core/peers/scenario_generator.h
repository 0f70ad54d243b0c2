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

    ScenarioGenerator(PeerRole role, const index::Snapshot& snapshot, const std::string& interface,
                      const std::atomic<bool>& cancel)
        : m_role(role),

          m_snapshot(snapshot),
          m_reader(snapshot),
          m_cancel(cancel),
          m_peerSettings(Keys().add("interface", interface))
    {
        if (const index::LoadedDefinitionsPtr& loadedDefinitions = snapshot.settings->loadedDefinitions)
            m_scenario = {.types = loadedDefinitions->definitions().paths, .loadedDefinitions = loadedDefinitions};
    }

protected:
    void add(std::string_view action, Keys settings) { m_scenario.add(action, std::move(settings)); }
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
    compose::Scenario m_scenario;
};

/// `record` is a topic or a writer, and `endpoint` is any endpoint of that topic.
Result<compose::Scenario> topicScenario(ScenarioGenerator generator, const analysis::RecordRef& record,
                                        const analysis::EndpointRecord& endpoint);
/// `record` is a service, or one of its eventgroups, methods or events.
Result<compose::Scenario> serviceScenario(ScenarioGenerator generator, const analysis::RecordRef& record);

} // namespace reprowire::peers
