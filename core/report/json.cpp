#include "core/report/json.h"

#include "core/report/frames.h"

#include <nlohmann/json.hpp>

namespace reprowire::report {

namespace {

using analysis::SystemNode;
using Json = nlohmann::ordered_json;
using Kind = SystemNode::Kind;

Json jsonOf(const analysis::Ranges& ranges)
{
    Json list = Json::array();
    for (const analysis::Range& range : ranges)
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

void addFacts(Json& object, const analysis::Properties& properties)
{
    // An ordered object copies all that it holds when it grows.
    constexpr std::size_t laterKeys = 3;
    object.get_ref<Json::object_t&>().reserve(object.size() + properties.size() + laterKeys);
    for (const analysis::Property& property : properties) {
        if (!property.key.empty())
            object[std::string(property.key)] =
                std::visit([](const auto& value) { return jsonOf(value); }, property.value);
    }
}

Json objectOf(const analysis::Properties& properties)
{
    Json object = Json::object();
    addFacts(object, properties);
    return object;
}

Json findingOf(const analysis::Finding& finding, const index::Snapshot& snapshot)
{
    Json object{{"id", finding.rule->id},
                {"severity", severityName(finding.severity)},
                {"text", finding.text},
                {"advice", finding.rule->advice},
                {"count", std::max<u64>(finding.evidence.count, 1)},
                {"frames", framesOf(finding, snapshot)},
                {"subject", objectOf(finding.subject)}};
    if (finding.sessions)
        object["sessions"] = jsonOf(*finding.sessions);
    return object;
}

Json endpointOf(const analysis::AnalysisResult& analysisResult, const SystemNode& item)
{
    Json object = objectOf(item.properties);
    if (const SystemNode* group = analysisResult.find(item.key + '/' + translated("Instances"))) {
        for (const analysis::SystemNodeId id : group->children)
            object["instances"].push_back(objectOf(analysisResult.items[id].properties));
    }
    Json& qos = object["qos"] = Json::object();
    const std::vector<analysis::QosRow> rows = item.qos ? item.qos() : std::vector<analysis::QosRow>();
    qos.get_ref<Json::object_t&>().reserve(rows.size());
    for (const analysis::QosRow& row : rows) {
        const analysis::QosRow::Side& side = item.kind == Kind::Writer ? row.writer : row.reader;
        if (!side.text.empty())
            qos[std::string(row.policy)] = {{"value", side.text}, {"default", side.isDefault}};
    }
    return object;
}

Json serviceOf(const analysis::AnalysisResult& analysisResult, const SystemNode& service)
{
    Json object = objectOf(service.properties);
    for (const char* key : {"methods", "events", "eventgroups"})
        object[key] = Json::array();
    for (const analysis::SystemNodeId id : service.children) {
        const SystemNode& child = analysisResult.items[id];
        Json member = objectOf(child.properties);
        if (child.kind != Kind::Eventgroup) {
            object[child.kind == Kind::Method ? "methods" : "events"].push_back(member["method"]);
            continue;
        }
        for (const analysis::SystemNodeId subscriber : child.children)
            member["subscribers"].push_back(objectOf(analysisResult.items[subscriber].properties));
        object["eventgroups"].push_back(std::move(member));
    }
    return object;
}

Json streamOf(const SystemNode& item)
{
    Json object{{"kind", item.kind == Kind::Writer ? "writer" : item.kind == Kind::Method ? "method" : "event"}};
    addFacts(object, item.properties);
    addFacts(object, item.stream);
    return object;
}

} // namespace

std::string jsonReport(const analysis::AnalysisResult& analysisResult, const index::Snapshot& snapshot)
{
    Json report{{"version", 1},
                {"counts",
                 {{"frames", analysisResult.counts.frames},
                  {"rtps_messages", analysisResult.counts.rtpsMessages},
                  {"someip_messages", analysisResult.counts.someIpMessages},
                  {"e2e_checked", analysisResult.counts.e2eChecked}}}};
    report["complete"] = analysisResult.incompleteReason.empty();
    if (!analysisResult.incompleteReason.empty())
        report["incomplete_reason"] = analysisResult.incompleteReason;
    for (const char* key : {"findings", "pairs", "participants", "endpoints", "services", "streams"})
        report[key] = Json::array();
    for (const analysis::Finding& finding : analysisResult.findings)
        report["findings"].push_back(findingOf(finding, snapshot));
    for (const analysis::Pair& pair : analysisResult.pairs) {
        report["pairs"].push_back({{"topic", objectOf(analysisResult.items[pair.topic].properties)["topic"]},
                                   {"writer", pair.writer.text()},
                                   {"reader", pair.reader.text()},
                                   {"matched", pair.matched},
                                   {"reasons", pair.reasons},
                                   {"lost", jsonOf(pair.lost)},
                                   {"repaired", jsonOf(pair.repaired)}});
    }
    for (const SystemNode& item : analysisResult.items) {
        if (item.kind == Kind::Participant)
            report["participants"].push_back(objectOf(item.properties));
        else if (item.kind == Kind::Writer || item.kind == Kind::Reader)
            report["endpoints"].push_back(endpointOf(analysisResult, item));
        else if (item.kind == Kind::Service)
            report["services"].push_back(serviceOf(analysisResult, item));
        if (!item.stream.empty())
            report["streams"].push_back(streamOf(item));
    }
    return report.dump(2, ' ', true, Json::error_handler_t::replace) + "\n";
}

} // namespace reprowire::report
