#include "core/compose/samples.h"
#include "core/peers/dds/announcing.h"
#include "core/peers/scenario_generator.h"
#include "core/session/sample_source.h"
#include "core/session/values.h"

#include <nlohmann/json.hpp>

namespace reprowire::peers {

namespace {

class TopicScenario : ScenarioGenerator {
public:
    explicit TopicScenario(ScenarioGenerator generator) : ScenarioGenerator(std::move(generator)) {}

    Result<compose::Scenario> generate(const analysis::RecordRef& record, const analysis::EndpointRecord& endpoint)
    {
        const std::optional<session::SampleSource> source = session::SampleSource::at(m_snapshot, record, {});
        if (!source || !endpoint.announcement)
            return failure("the capture does not announce the topic of this writer");
        const std::string& topic = endpoint.announcement->topic;
        addParticipant(*endpoint.participant);
        if (m_role == PeerRole::Subscriber) {
            add("reader", Keys().add("topic", topic).add("follow_writers", "true"));
            return finishWith("wait", Keys().add("for", "forever"));
        }
        readTopic(topic, source->writer);
        if (m_endpoint.children.empty())
            return failure("the capture has no complete announcement of this endpoint");
        add("writer", m_endpoint);
        compose::SampleFormats formats(m_scenario.loadedDefinitions, *m_snapshot.discoveryDatabase);
        const auto definitions = source->type ? formats.loadedDefinitionsOf(*source->type) : std::nullopt;
        if (definitions && *definitions != m_scenario.loadedDefinitions) {
            m_scenario.loadedDefinitions = *definitions;
            m_scenario.types.clear();
        }
        add("await", Keys().add("state", "matched"));
        add("publish", definitions
                           ? Keys().add("value", m_value)
                           : Keys().add("payload", m_samples.empty() ? Keys::of("00010000") : m_samples.first()));
        return finishWith("await", Keys().add("state", "acknowledged"));
    }

private:
    /// If the topic has no writer, a reader's announcement gives the QoS that our writer must offer.
    void readTopic(const std::string& topic, const std::optional<rtps::Guid>& writer)
    {
        i64 latest = 0;
        for (index::RowId id = 0; id < m_snapshot.rowCount && !m_cancel; ++id) {
            index::forEachSample(m_reader, id, [&](rtps::Submessage data, ByteView payload) {
                data.payload = payload;
                if (data.writer == writer && data.number > latest && !data.removes()) {
                    if (latest == 0)
                        m_value = itemOf(session::valueOf(m_reader.typeResolver(), data, payload));
                    latest = data.number;
                    m_samples.add(m_snapshot.frameOf(id).time, payload);
                }
                const auto announcement = rtps::entity::isUser(data.writer.entity) || !m_endpoint.children.empty()
                                              ? std::nullopt
                                              : dds::announcementIn(data);
                if (announcement && announcement->endpoint && announcement->topic == topic &&
                    writer.value_or(*announcement->endpoint) == announcement->endpoint)
                    m_endpoint = dds::settingsOf(*announcement->endpoint, *announcement);
            });
        }
    }

    Keys m_endpoint;
    Keys m_value;
    RecordedStream m_samples;
};

} // namespace

Result<compose::Scenario> topicScenario(ScenarioGenerator generator, const analysis::RecordRef& record,
                                        const analysis::EndpointRecord& endpoint)
{
    return TopicScenario(std::move(generator)).generate(record, endpoint);
}

} // namespace reprowire::peers
