#include "core/session/system_selection.h"

#include "core/util/text.h"

namespace reprowire::session {

using analysis::SystemNode;

std::vector<const SystemNode*> SystemSelection::nodesIn(const analysis::AnalysisResult& analysisResult) const
{
    std::vector<const SystemNode*> found;
    for (const std::string& key : nodeKeys) {
        if (const SystemNode* node = analysisResult.find(key))
            found.push_back(node);
    }
    return found;
}

analysis::RecordRef SystemSelection::recordIn(const analysis::AnalysisResult& analysisResult) const
{
    const SystemNode* node = nodeKeys.size() == 1 ? analysisResult.find(nodeKeys.front()) : nullptr;
    return node ? node->record : analysis::RecordRef();
}

std::vector<const analysis::Delivery*>
SystemSelection::deliveriesIn(const analysis::AnalysisResult& analysisResult) const
{
    std::vector<analysis::FindingSubject> subjects;
    for (std::vector<const SystemNode*> open = nodesIn(analysisResult); !open.empty();) {
        const SystemNode& node = *open.back();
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
    return analysisResult.deliveriesAbout(subjects.empty() ? std::vector<analysis::FindingSubject>(1) : subjects);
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
    SystemNode all;
    for (const SystemNode* node : nodesIn(analysisResult))
        all.children.push_back(static_cast<analysis::SystemNodeId>(node - analysisResult.nodes.data()));
    return analysisResult.lanesOf(all.children.empty() ? analysisResult.nodes[analysis::AnalysisResult::root] : all);
}

Scope SystemSelection::scopeIn(const analysis::AnalysisResult& analysisResult) const
{
    std::vector<std::string> tests;
    for (const SystemNode* node : nodesIn(analysisResult))
        tests.push_back("(" + node->filter + ")");
    const Rows* shown = evidenceIn(analysisResult);
    Scope scope{std::nullopt, shown ? *shown : Rows()};
    if (!shown || (!onlyEvidence && !tests.empty())) {
        if (const filter::Checked<filter::Filter> compiled = filter::Filter::compile(joined(tests, " or ")))
            scope.filter = *compiled;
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
            if (above->kind == SystemNode::Kind::Group || above->kind == SystemNode::Kind::Domain)
                break;
            title.insert(0, above->title + " › ");
        }
        titles.push_back(std::move(title));
    }
    const analysis::Finding* shown = analysisResult.finding(finding);
    return titles.empty() && shown ? std::string(translated(shown->rule->title)) : analysis::listed(titles);
}

} // namespace reprowire::session
