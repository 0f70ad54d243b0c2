#include "core/peers/dds/announcing.h"
#include "core/peers/part_writer.h"
#include "core/session/sample_source.h"
#include "core/session/values.h"

#include <nlohmann/json.hpp>

namespace reprowire::peers {

namespace {

class TopicWriter : PartWriter {
public:
    explicit TopicWriter(PartWriter start) : PartWriter(std::move(start)) {}

    Result<compose::Scenario> ofTopic()
    {
        const std::optional<session::SampleSource> source = session::SampleSource::at(m_snapshot, &m_item, {});
        const std::string topic = property<std::string>("topic").value_or("");
        if (!source || topic.empty())
            return failure("the capture does not announce its topic");
        add("participant", m_peer.add("domain", std::to_string(property<i64>("domain").value_or(0))));
        if (m_part == Part::Subscriber) {
            add("reader", Keys().add("topic", topic));
            return until("wait", Keys().add("for", "forever"));
        }
        readTopic(topic, source->writer);
        if (m_endpoint.children.empty())
            return failure("the capture has no whole announcement of it");
        if (m_part == Part::StandIn)
            m_endpoint.add("entity", fmt::format("0x{:08x}", source->writer.value_or(rtps::Guid()).entity));
        add("writer", m_endpoint);
        if (m_part == Part::StandIn) {
            if (!m_samples.empty())
                add("publish", m_samples.addTo({}));
            return until("wait", Keys().add("for", "forever"));
        }
        const bool inFiles = source->type && !source->type->origin.file.empty();
        add("await", Keys().add("state", "matched"));
        add("publish", inFiles ? Keys().add("value", m_value)
                               : Keys().add("payload", m_samples.empty() ? Keys::of("00010000") : m_samples.first()));
        return until("await", Keys().add("state", "acknowledged"));
    }

private:
    /// With no writer, a reader's announcement says what one must offer.
    void readTopic(const std::string& topic, const std::optional<rtps::Guid>& writer)
    {
        i64 latest = 0;
        for (index::RowId id = 0; id < m_snapshot.rowCount && !m_cancel; ++id) {
            index::forEachSample(m_reader, id, [&](rtps::Submessage data, ByteView payload) {
                data.payload = payload;
                if (data.writer == writer && data.number > latest && !data.removes()) {
                    m_value = std::exchange(latest, data.number) == 0
                                  ? itemOf(session::valueOf(m_reader.typeResolver(), data, payload))
                                  : m_value;
                    m_samples.add(m_snapshot.frameOf(id).time, payload);
                }
                const auto said = rtps::entity::isUser(data.writer.entity) || !m_endpoint.children.empty()
                                      ? std::nullopt
                                      : dds::announcementIn(data);
                if (said && said->endpoint && said->topic == topic &&
                    writer.value_or(*said->endpoint) == said->endpoint)
                    m_endpoint = dds::settingsOf(*said->endpoint, *said);
            });
        }
    }

    Keys m_endpoint;
    Keys m_value;
    Recording m_samples;
};

} // namespace

Result<compose::Scenario> stepsForTopic(PartWriter start)
{
    return TopicWriter(std::move(start)).ofTopic();
}

} // namespace reprowire::peers
