#include "core/index/rtps_protocol.h"
#include "core/peers/dds/announcing.h"
#include "core/peers/scenario_generator.h"
#include "core/rtps/ros.h"

#include <QByteArray>
#include <QRandomGenerator>

namespace reprowire::peers {

namespace {

class ParticipantScenario : ScenarioGenerator {
public:
    ParticipantScenario(ScenarioGenerator generator, const std::vector<const analysis::EndpointRecord*>& endpoints,
                        bool isWhole)
        : ScenarioGenerator(std::move(generator)), m_isWhole(isWhole)
    {
        std::ranges::copy_if(endpoints, std::back_inserter(m_endpoints), [](const analysis::EndpointRecord* endpoint) {
            return endpoint->announcement && !endpoint->announcement->isCut;
        });
    }

    Result<compose::Scenario> generate()
    {
        if (m_endpoints.empty())
            return failure("the capture has no complete announcement of this endpoint");
        const analysis::ParticipantRecord& participant = *m_endpoints.front()->participant;
        readSamples();
        // Others may still know the captured GUID, and would take our samples for old ones.
        const rtps::GuidPrefix prefix{participant.prefix.high, QRandomGenerator::global()->generate()};
        if (m_isWhole && !participant.rosNodes.empty())
            m_peerSettings.add("prefix", prefix.text());
        addParticipant(participant);
        for (const analysis::EndpointRecord* endpoint : m_endpoints) {
            add(endpoint->isWriter ? "writer" : "reader",
                dds::settingsOf(endpoint->guid, *endpoint->announcement)
                    .add("entity", fmt::format("0x{:08x}", endpoint->guid.entity)));
            const RecordedStream& samples = m_writers[endpoint->guid].samples;
            const std::string& topic = endpoint->announcement->topic;
            // A request or a reply of ROS 2 belongs to one call, and must not be sent again and again.
            if (samples.empty() || (m_isWhole && (topic.starts_with("rq/") || topic.starts_with("rr/"))))
                continue;
            if (m_isWhole && topic == rtps::ros::graphTopic)
                add("publish", Keys().add("payload", withPrefix(samples.last().text, participant.prefix, prefix)));
            else
                add("publish", samples.addTo({}));
        }
        return finishWith("wait", Keys().add("for", "forever"));
    }

private:
    struct RecordedWriter {
        i64 latest = 0;
        RecordedStream samples{};
    };

    /// The sample that names the ROS 2 nodes lists the GUIDs of their endpoints.
    static std::string withPrefix(const std::string& hex, const rtps::GuidPrefix& old, const rtps::GuidPrefix& own)
    {
        return QByteArray::fromStdString(hex).replace(old.text().c_str(), own.text().c_str()).toStdString();
    }

    void readSamples()
    {
        for (const analysis::EndpointRecord* endpoint : m_endpoints)
            m_writers.try_emplace(endpoint->guid);
        for (index::RowId id = 0; id < m_snapshot.rowCount && !m_cancel; ++id) {
            index::forEachSample(m_reader, id, [&](const rtps::Submessage& data, ByteView payload) {
                const auto writer = m_writers.find(data.writer);
                if (writer == m_writers.end() || data.number <= writer->second.latest || data.removes())
                    return;
                writer->second.latest = data.number;
                writer->second.samples.add(m_snapshot.frameOf(id).time, payload);
            });
        }
    }

    const bool m_isWhole;
    std::vector<const analysis::EndpointRecord*> m_endpoints;
    std::map<rtps::Guid, RecordedWriter> m_writers;
};

} // namespace

Result<compose::Scenario> participantScenario(ScenarioGenerator generator,
                                              const std::vector<const analysis::EndpointRecord*>& endpoints,
                                              bool isWhole)
{
    return ParticipantScenario(std::move(generator), endpoints, isWhole).generate();
}

} // namespace reprowire::peers
