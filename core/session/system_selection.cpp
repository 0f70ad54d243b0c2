#include "core/session/system_selection.h"

#include "core/util/text.h"

namespace reprowire::session {

using analysis::SystemNode;

namespace {

const SystemNode& originalOf(const SystemNode& node, const analysis::AnalysisResult& analysisResult)
{
    return node.sameAs.empty() ? node : *analysisResult.find(node.sameAs);
}

/// Visits `top` and the nodes below it, with repeats replaced by their originals. It goes no deeper where `isLast`
/// holds.
template <class IsLast>
void forEachLast(const SystemNode& top, const analysis::AnalysisResult& analysisResult, const IsLast& isLast)
{
    if (const SystemNode& node = originalOf(top, analysisResult); !isLast(node)) {
        for (const analysis::SystemNodeId child : node.children)
            forEachLast(analysisResult.nodes[child], analysisResult, isLast);
    }
}

} // namespace

std::vector<const SystemNode*> SystemSelection::nodesIn(const analysis::AnalysisResult& analysisResult) const
{
    std::vector<const SystemNode*> found;
    for (const std::string& key : nodeKeys) {
        if (const SystemNode* node = analysisResult.find(key))
            found.push_back(&originalOf(*node, analysisResult));
    }
    return found;
}

analysis::RecordRef SystemSelection::recordIn(const analysis::AnalysisResult& analysisResult) const
{
    const SystemNode* node = nodeKeys.size() == 1 ? analysisResult.find(nodeKeys.front()) : nullptr;
    return node ? node->record : analysis::RecordRef();
}

std::vector<analysis::FindingSubject> SystemSelection::subjectsIn(const analysis::AnalysisResult& analysisResult) const
{
    std::vector<analysis::FindingSubject> subjects;
    for (std::vector<const SystemNode*> open = nodesIn(analysisResult); !open.empty();) {
        const SystemNode& node = originalOf(*open.back(), analysisResult);
        open.pop_back();
        const bool isInsideWriter = node.kind == SystemNode::Kind::Instance ||
                                    analysisResult.nodes[node.parent].kind == SystemNode::Kind::Writer;
        if (isInsideWriter && node.kind != SystemNode::Kind::Pair) {
            open.push_back(&analysisResult.nodes[node.parent]);
        } else if (!std::holds_alternative<std::monostate>(node.record)) {
            subjects.push_back(subjectOf(node.record));
        } else {
            for (const analysis::SystemNodeId child : node.children)
                open.push_back(&analysisResult.nodes[child]);
        }
    }
    // A service is also wanted by the Finds that its host does not answer.
    for (analysis::FindingSubject& subject : subjects) {
        if (subject.service && !subject.method && !subject.eventgroup)
            subject.host.reset();
    }
    return subjects.empty() ? std::vector<analysis::FindingSubject>(1) : subjects;
}

const Rows* SystemSelection::evidenceIn(const analysis::AnalysisResult& analysisResult) const
{
    if (const analysis::Delivery* selected = analysisResult.delivery(delivery)) {
        const auto found = std::ranges::find(selected->steps, step, &analysis::DeliveryStep::step);
        return found == selected->steps.end() ? nullptr : &analysisResult.rowsOf(*found);
    }
    const analysis::Finding* shown = analysisResult.finding(finding);
    return shown ? &shown->evidence.rows : nullptr;
}

std::vector<analysis::LaneId> SystemSelection::lanesIn(const analysis::AnalysisResult& analysisResult) const
{
    const std::vector<const SystemNode*> nodes = nodesIn(analysisResult);
    if (nodes.empty())
        return analysisResult.lanesOf(analysisResult.nodes[analysis::AnalysisResult::root]);
    SystemNode all;
    for (const SystemNode* top : nodes) {
        forEachLast(*top, analysisResult, [&](const SystemNode& node) {
            all.lanes.insert(all.lanes.end(), node.lanes.begin(), node.lanes.end());
            return false;
        });
    }
    return analysisResult.lanesOf(all);
}

std::set<rtps::Guid> SystemSelection::writersIn(const analysis::AnalysisResult& analysisResult) const
{
    std::set<rtps::Guid> writers;
    for (const SystemNode* top : nodesIn(analysisResult)) {
        const SystemNode* topic = top;
        while (topic != analysisResult.nodes.data() && topic->kind != SystemNode::Kind::Topic &&
               topic->kind != SystemNode::Kind::Writer)
            topic = &analysisResult.nodes[topic->parent];
        const bool isByTopic = top->kind == SystemNode::Kind::Interface || top->kind == SystemNode::Kind::Namespace;
        if (topic == analysisResult.nodes.data() && !isByTopic)
            return {};
        forEachLast(isByTopic ? *top : *topic, analysisResult, [&](const SystemNode& node) {
            if (node.kind == SystemNode::Kind::Writer)
                writers.insert(std::get<const analysis::EndpointRecord*>(node.record)->guid);
            return node.kind == SystemNode::Kind::Writer;
        });
    }
    return writers;
}

Scope SystemSelection::scopeIn(const analysis::AnalysisResult& analysisResult) const
{
    std::vector<std::string> tests;
    std::vector<std::string> topics;
    for (const SystemNode* top : nodesIn(analysisResult)) {
        forEachLast(*top, analysisResult, [&](const SystemNode& node) {
            // One set is much faster than hundreds of tests.
            if (const auto* topic = analysis::recordAs<analysis::TopicRecord>(node.record);
                topic && !topic->name.empty())
                topics.push_back(filter::stringLiteral(topic->name));
            else if (!node.filter.empty())
                tests.push_back("(" + node.filter + ")");
            return !node.filter.empty();
        });
    }
    if (!topics.empty())
        tests.push_back(fmt::format("topic in {{{}}}", joined(topics, ", ")));
    const Rows* shown = evidenceIn(analysisResult);
    Scope scope{std::nullopt, shown ? *shown : Rows()};
    if (!shown || (!onlyEvidence && !tests.empty())) {
        const auto compiled = filter::Filter::compile(joined(tests, " or "));
        scope.filter = compiled.value_or(filter::Filter());
        scope.isTooLarge = !compiled;
    }
    return scope;
}

std::string SystemSelection::titleIn(const analysis::AnalysisResult& analysisResult) const
{
    if (const analysis::Delivery* selected = analysisResult.delivery(delivery);
        selected && (onlyEvidence || nodeKeys.empty()))
        return fmt::format("{} › {}", selected->title(analysisResult.names()), stepTitle(step));
    std::vector<std::string> titles;
    for (const SystemNode* node : nodesIn(analysisResult)) {
        std::string title = node->title;
        for (const SystemNode* above = node;
             above->kind != SystemNode::Kind::Topic && above->kind != SystemNode::Kind::Service;) {
            above = &analysisResult.nodes[above->parent];
            if (above->kind == SystemNode::Kind::Group || above->kind == SystemNode::Kind::Domain ||
                above->kind == SystemNode::Kind::Namespace)
                break;
            title.insert(0, above->title + " › ");
        }
        titles.push_back(std::move(title));
    }
    const analysis::Finding* shown = analysisResult.finding(finding);
    return titles.empty() && shown ? std::string(translated(shown->rule->title)) : analysis::listed(titles);
}

} // namespace reprowire::session
