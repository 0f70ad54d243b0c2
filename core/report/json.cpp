#include "core/report/json.h"

#include "core/analysis/dds/policies.h"
#include "core/analysis/property.h"
#include "core/analysis/someip/findings.h"
#include "core/report/frames.h"
#include "core/report/json_parts.h"
#include "core/util/text.h"

#include <future>

namespace reprowire::report {

namespace {

using analysis::DisplayNames;

Json jsonOf(const Ranges& ranges)
{
    Json list = Json::array();
    for (const Range& range : ranges)
        list.push_back({range.first, range.last});
    return list;
}

Json jsonOf(std::monostate /*nothing*/)
{
    return nullptr;
}

template <class Plain>
Json jsonOf(const Plain& value)
{
    return value;
}

void addProperties(Json& object, const analysis::Properties& properties)
{
    // An ordered object copies all its members when it grows, so room is also reserved for the keys that callers add.
    constexpr std::size_t laterKeys = 3;
    object.get_ref<Json::object_t&>().reserve(object.size() + properties.size() + laterKeys);
    for (const analysis::Property& property : properties) {
        if (!property.key.empty())
            object[std::string(property.key)] =
                std::visit([](const auto& value) { return jsonOf(value); }, property.value);
    }
}

Json objectOf(const analysis::RecordRef& record, const DisplayNames& names)
{
    Json object = Json::object();
    addProperties(object, propertiesOf(record, names));
    return object;
}

Json findingJson(const analysis::Finding& finding, const ReportInput& input)
{
    Json object{{"id", finding.rule->id},
                {"severity", severityName(finding.severity)},
                {"text", input.analysisResult.textOf(finding)},
                {"advice", finding.rule->advice},
                {"count", std::max<u64>(finding.evidence.count, 1)},
                {"frames", framesOf(finding.evidence.rows, input.snapshot)},
                {"subject", subjectJson(finding.subject)}};
    if (finding.cause)
        object["cause"] = finding.cause->id;
    if (!finding.step.empty())
        object["step"] = finding.step;
    if (const auto* lost = finding.valuesAs<analysis::someip::EventsLost>())
        object["sessions"] = jsonOf(lost->sessions.ranges());
    return object;
}

Json deliveryJson(const analysis::Delivery& delivery, const ReportInput& input)
{
    const analysis::AnalysisResult& result = input.analysisResult;
    Json steps = Json::array();
    for (const analysis::DeliveryStep& step : delivery.steps) {
        Json& object = steps.emplace_back(Json::object());
        object.get_ref<Json::object_t&>().reserve(5);
        object["name"] = stepName(step.step);
        object["state"] = verdictName(step.state);
        object["text"] = result.textOf(delivery, step);
        object["frames"] = framesOf(result.rowsOf(step), input.snapshot);
        if (const analysis::Finding* finding = result.finding(step.findingKey))
            object["finding"] = finding->rule->id;
    }
    Json object = Json::object();
    object.get_ref<Json::object_t&>().reserve(4);
    object["subject"] = subjectJson(delivery.subject);
    object["verdict"] = verdictName(delivery.verdict());
    object["text"] = delivery.title(result.names());
    object["steps"] = std::move(steps);
    return object;
}

/// Appends a member of the report's object. Each item is written at once, because a tree of the whole report would take
/// many times the memory of its text.
template <class Items, class ToJson>
void appendList(std::string& out, std::string_view key, const Items& items, const ToJson& toJson)
{
    out += fmt::format(",\n  \"{}\": [", key);
    std::string_view separator;
    for (const auto& item : items) {
        out += std::exchange(separator, ",");
        const std::string text = textOf(toJson(item));
        for (std::size_t start = 0, end = 0; (end = text.find('\n', start)) != std::string::npos; start = end + 1)
            out.append("\n    ").append(text, start, end - start);
    }
    out += items.empty() ? "]" : "\n  ]";
}

Json pairJson(const analysis::PairRecord& pair)
{
    return {{"topic", pair.writer->announcement->topic},
            {"writer", pair.writer->guid.text()},
            {"reader", pair.reader->guid.text()},
            {"matched", pair.isMatched()},
            {"reasons", pair.reasons()},
            {"lost", jsonOf(pair.losses.lost.ranges())},
            {"repaired", jsonOf(pair.losses.repaired.ranges())}};
}

Json endpointJson(const analysis::EndpointRecord& endpoint, const DisplayNames& names)
{
    Json object = objectOf(&endpoint, names);
    for (const analysis::InstanceRecord& instance : endpoint.instances)
        object["instances"].push_back(objectOf(&instance, names));
    Json& qos = object["qos"] = Json::object();
    const std::vector<analysis::QosRow> rows = analysis::qosTableOf(&endpoint);
    qos.get_ref<Json::object_t&>().reserve(rows.size());
    for (const analysis::QosRow& row : rows) {
        const analysis::QosRow::Side& side = endpoint.isWriter ? row.writer : row.reader;
        if (!side.value.empty())
            qos[std::string(row.policy)] = {{"value", side.value}, {"default", side.isDefault}};
    }
    return object;
}

Json serviceJson(const analysis::ServiceRecord& service, const DisplayNames& names)
{
    Json object = objectOf(&service, names);
    for (const char* key : {"methods", "events", "eventgroups"})
        object[key] = Json::array();
    for (const analysis::MemberRecord* member : service.members)
        object[member->isEvent ? "events" : "methods"].push_back(member->id);
    for (const analysis::EventgroupRecord* group : service.eventgroups) {
        Json entry = objectOf(group, names);
        for (const analysis::SubscriberRecord* subscriber : group->subscribers)
            entry["subscribers"].push_back(objectOf(subscriber, names));
        object["eventgroups"].push_back(std::move(entry));
    }
    return object;
}

Json streamJson(const analysis::StreamRecord& stream, const DisplayNames& names)
{
    constexpr std::array kinds{"writer", "method", "event"};
    Json object{{"kind", kinds.at(static_cast<std::size_t>(stream.kind))}};
    addProperties(object, analysis::propertiesOf(&stream, names));
    addProperties(object, figuresOf(stream));
    return object;
}

} // namespace

std::string jsonReport(const ReportInput& input)
{
    const analysis::AnalysisResult& result = input.analysisResult;
    const analysis::SystemRecords& records = *result.records;
    const DisplayNames names = result.names();
    Json report{{"version", 1},
                {"counts",
                 {{"frames", result.counts.frames},
                  {"rtps_messages", result.counts.rtpsMessages},
                  {"someip_messages", result.counts.someIpMessages},
                  {"e2e_checked", result.counts.e2eChecked}}}};
    std::vector<std::string> gaps = input.gapsOfDiscover;
    if (!result.incompleteReason.empty())
        gaps.insert(gaps.begin(), result.incompleteReason);
    report["complete"] = gaps.empty();
    if (!gaps.empty())
        report["incomplete_reason"] = joined(gaps, "; ");
    if (result.omittedDeliveries > 0)
        report["deliveries_omitted"] = result.omittedDeliveries;
    std::vector<const analysis::PairRecord*> pairs;
    for (const analysis::PairRecord& pair : records.pairs) {
        if (pair.isAnnounced())
            pairs.push_back(&pair);
    }
    std::vector<const analysis::EndpointRecord*> endpoints;
    for (const analysis::TopicRecord& topic : records.topics) {
        endpoints.insert(endpoints.end(), topic.writers.begin(), topic.writers.end());
        endpoints.insert(endpoints.end(), topic.readers.begin(), topic.readers.end());
    }
    // The system takes about as long to write as the deliveries, so a second thread writes it.
    std::future<std::string> system = std::async(std::launch::async | std::launch::deferred, [&] {
        std::string out;
        appendList(out, "participants", records.participants, [&](const auto& one) { return objectOf(&one, names); });
        appendList(out, "endpoints", endpoints, [&](const auto* one) { return endpointJson(*one, names); });
        appendList(out, "services", records.services, [&](const auto& one) { return serviceJson(one, names); });
        appendList(out, "streams", records.streams, [&](const auto& one) { return streamJson(one, names); });
        return out;
    });
    std::string out = textOf(report);
    out.resize(out.rfind("\n}"));
    appendList(out, "findings", result.findings, [&](const auto& one) { return findingJson(one, input); });
    appendList(out, "deliveries", result.deliveries, [&](const auto& one) { return deliveryJson(one, input); });
    appendList(out, "pairs", pairs, [](const auto* one) { return pairJson(*one); });
    out.append(system.get()).append("\n}\n");
    return out;
}

std::string deliveriesJson(const ReportInput& input, const std::vector<const analysis::Delivery*>& deliveries)
{
    Json report{
        {"version", 1}, {"complete", input.analysisResult.incompleteReason.empty()}, {"deliveries", Json::array()}};
    for (const analysis::Delivery* delivery : deliveries)
        report["deliveries"].push_back(deliveryJson(*delivery, input));
    return textOf(report);
}

} // namespace reprowire::report
