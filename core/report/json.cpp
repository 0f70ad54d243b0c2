#include "core/report/json.h"

#include "core/analysis/dds/pairs.h"
#include "core/analysis/dds/policies.h"
#include "core/analysis/extract.h"
#include "core/analysis/property.h"
#include "core/analysis/someip/findings.h"
#include "core/report/frames.h"
#include "core/report/json_writer.h"
#include "core/util/exceptions.h"
#include "core/util/text.h"

namespace reprowire::report {

namespace {

class JsonReport {
public:
    JsonReport(const ReportInput& input, const Output& output)
        : m_input(input), m_result(input.analysisResult), m_names(m_result.names()), m_json(output)
    {
    }

    void writeAll()
    {
        const analysis::SystemRecords& records = *m_result.records;
        m_json.object([&] {
            addHeading();
            member("findings", m_result.findings);
            member("deliveries", m_result.deliveries);
            m_json.key("pairs").array([&] {
                for (const analysis::TopicRecord& topic : records.topics)
                    analysis::dds::forEachPair(topic, std::bind_front(&JsonReport::addPair, this));
            });
            member("participants", records.participants);
            m_json.key("endpoints").array([&] {
                for (const analysis::TopicRecord& topic : records.topics) {
                    addEach(topic.writers);
                    addEach(topic.readers);
                }
            });
            member("services", records.services);
            member("streams", records.streams);
        });
        m_json.finish();
    }

    void writeDeliveries(const std::vector<analysis::FindingSubject>& subjects)
    {
        m_json.object([&] {
            member("version", 1);
            member("complete", m_result.incompleteReason.empty());
            addOmitted(subjects);
            member("deliveries", m_result.deliveriesAbout(subjects));
        });
        m_json.finish();
    }

private:
    template <class Value>
    void member(std::string_view key, const Value& value)
    {
        m_json.key(key);
        add(value);
    }

    template <class List>
    void addEach(const List& list)
    {
        for (const auto& element : list)
            add(element);
    }

    /// Writes a plain value, a list, or what a pointer refers to. The records have functions of their own.
    template <class Value>
    void add(const Value& value)
    {
        if constexpr (std::is_same_v<Value, bool>)
            m_json.boolean(value);
        else if constexpr (std::is_integral_v<Value>)
            m_json.integer(static_cast<i64>(value));
        else if constexpr (std::is_convertible_v<Value, std::string_view>)
            m_json.text(value);
        else if constexpr (std::is_pointer_v<Value>)
            add(*value);
        else
            m_json.array([&] { addEach(value); });
    }
    void add(double value) { m_json.real(value); }
    void add(std::monostate /*nothing*/) { m_json.null(); }
    void add(const Range& range) { add(std::array{range.first, range.last}); }
    void add(const analysis::ParticipantRecord& participant) { addPlainRecord(&participant); }
    void add(const analysis::InstanceRecord& instance) { addPlainRecord(&instance); }
    void add(const analysis::SubscriberRecord& subscriber) { addPlainRecord(&subscriber); }

    void addProperties(const analysis::Properties& properties)
    {
        for (const analysis::Property& property : properties) {
            if (!property.key.empty())
                std::visit([&](const auto& value) { member(property.key, value); }, property.value);
        }
    }

    void addPlainRecord(const analysis::RecordRef& record)
    {
        m_json.object([&] { addProperties(propertiesOf(record, m_names)); });
    }

    void addOmitted(const std::vector<analysis::FindingSubject>& subjects)
    {
        if (const u64 omitted = m_result.omittedDeliveriesAbout(subjects); omitted > 0)
            member("deliveries_omitted", omitted);
    }

    void addHeading()
    {
        member("version", 1);
        m_json.key("counts").object([&] {
            member("frames", m_result.counts.frames);
            member("rtps_messages", m_result.counts.rtpsMessages);
            member("someip_messages", m_result.counts.someIpMessages);
            member("e2e_checked", m_result.counts.e2eChecked);
        });
        std::vector<std::string> gaps = m_input.gapsOfDiscover;
        if (!m_result.incompleteReason.empty())
            gaps.insert(gaps.begin(), m_result.incompleteReason);
        member("complete", gaps.empty());
        if (!gaps.empty())
            member("incomplete_reason", joined(gaps, "; "));
        if (const std::set<std::string> rules = analysis::ExtractNote::rulesOf(m_result.onlyInOriginal); !rules.empty())
            member("findings_only_in_original", std::vector(rules.begin(), rules.end()));
        addOmitted({{}});
    }

    void add(const analysis::FindingSubject& subject)
    {
        m_json.object([&] { subject.forEachId([&](std::string_view key, const auto& id) { member(key, id); }); });
    }

    void add(const analysis::Finding& finding)
    {
        m_json.object([&] {
            member("id", finding.rule->id);
            member("severity", severityName(finding.severity));
            member("text", m_result.textOf(finding));
            member("advice", finding.rule->advice);
            member("count", std::max<u64>(finding.evidence.count, 1));
            member("frames", framesOf(finding.evidence.rows, m_input.snapshot));
            member("subject", finding.subject);
            if (finding.cause)
                member("cause", finding.cause->id);
            if (!finding.step.empty())
                member("step", finding.step);
            if (const auto* lost = finding.valuesAs<analysis::someip::EventsLost>())
                member("sessions", lost->sessions.ranges());
        });
    }

    void addStep(const analysis::Delivery& delivery, const analysis::DeliveryStep& step)
    {
        m_json.object([&] {
            member("name", stepName(step.step));
            member("state", verdictName(step.state));
            member("text", m_result.textOf(delivery, step));
            member("frames", framesOf(m_result.rowsOf(step), m_input.snapshot));
            if (const analysis::Finding* finding = m_result.finding(step.findingKey))
                member("finding", finding->rule->id);
        });
    }

    void add(const analysis::Delivery& delivery)
    {
        m_json.object([&] {
            member("subject", delivery.subject);
            member("verdict", verdictName(delivery.verdict()));
            member("text", delivery.title(m_names));
            m_json.key("steps").array([&] {
                for (const analysis::DeliveryStep& step : delivery.steps)
                    addStep(delivery, step);
            });
        });
    }

    void addPair(const analysis::PairRecord& pair)
    {
        if (!pair.isAnnounced())
            return;
        m_json.object([&] {
            member("topic", pair.writer->announcement->topic);
            member("writer", pair.writer->guid.text());
            member("reader", pair.reader->guid.text());
            member("matched", pair.isMatched());
            member("reasons", pair.reasons());
            member("lost", pair.losses.lost.ranges());
            member("repaired", pair.losses.repaired.ranges());
        });
    }

    void addPolicy(std::string_view policy, const analysis::QosRow::Side& side)
    {
        if (side.value.empty())
            return;
        m_json.key(policy).object([&] {
            member("value", side.value);
            member("default", side.isDefault);
        });
    }

    void add(const analysis::EndpointRecord& endpoint)
    {
        m_json.object([&] {
            addProperties(propertiesOf(&endpoint, m_names));
            if (!endpoint.instances.empty())
                member("instances", endpoint.instances);
            m_json.key("qos").object([&] {
                for (const analysis::QosRow& row : analysis::qosTableOf(&endpoint))
                    addPolicy(row.policy, endpoint.isWriter ? row.writer : row.reader);
            });
        });
    }

    void add(const analysis::EventgroupRecord& group)
    {
        m_json.object([&] {
            addProperties(propertiesOf(&group, m_names));
            if (!group.subscribers.empty())
                member("subscribers", group.subscribers);
        });
    }

    void add(const analysis::ServiceRecord& service)
    {
        std::vector<u16> methods;
        std::vector<u16> events;
        for (const analysis::MemberRecord* one : service.members)
            (one->isEvent ? events : methods).push_back(one->id);
        m_json.object([&] {
            addProperties(propertiesOf(&service, m_names));
            member("methods", methods);
            member("events", events);
            member("eventgroups", service.eventgroups);
        });
    }

    void add(const analysis::StreamRecord& stream)
    {
        m_json.object([&] {
            // The properties of a writer include its kind.
            if (!stream.writer)
                member("kind", stream.kind == analysis::StreamRecord::Kind::Method ? "method" : "event");
            addProperties(propertiesOf(&stream, m_names));
            addProperties(figuresOf(stream));
        });
    }

    const ReportInput& m_input;
    const analysis::AnalysisResult& m_result;
    const analysis::DisplayNames m_names;
    JsonWriter m_json;
};

} // namespace

Result<> writeJsonReport(const ReportInput& input, const Output& output)
{
    return catchExceptions([&] { JsonReport(input, output).writeAll(); });
}

Result<> writeDeliveriesJson(const ReportInput& input, const std::vector<analysis::FindingSubject>& subjects,
                             const Output& output)
{
    return catchExceptions([&] { JsonReport(input, output).writeDeliveries(subjects); });
}

} // namespace reprowire::report
