#include "core/session/system_selection.h"

#include "core/util/text.h"

namespace reprowire::session {

using analysis::SystemNode;

std::vector<const SystemNode*> SystemSelection::itemsIn(const analysis::AnalysisResult& analysisResult) const
{
    std::vector<const SystemNode*> found;
    for (const std::string& key : items) {
        if (const SystemNode* item = analysisResult.find(key))
            found.push_back(item);
    }
    return found;
}

std::vector<analysis::LaneId> SystemSelection::lanesIn(const analysis::AnalysisResult& analysisResult) const
{
    SystemNode all;
    for (const SystemNode* item : itemsIn(analysisResult))
        all.children.push_back(static_cast<analysis::SystemNodeId>(item - analysisResult.items.data()));
    return analysisResult.lanesOf(all.children.empty() ? analysisResult.items[analysis::AnalysisResult::root] : all);
}

Scope SystemSelection::scopeIn(const analysis::AnalysisResult& analysisResult) const
{
    std::vector<std::string> tests;
    for (const SystemNode* item : itemsIn(analysisResult))
        tests.push_back("(" + item->filter + ")");
    const analysis::Finding* shown = analysisResult.finding(finding);
    Scope scope{std::nullopt, shown ? shown->evidence.rows : Rows()};
    if (!shown || (!onlyEvidence && !tests.empty())) {
        if (const filter::Checked<filter::Filter> compiled = filter::Filter::compile(joined(tests, " or ")))
            scope.filter = *compiled;
    }
    return scope;
}

std::string SystemSelection::titleIn(const analysis::AnalysisResult& analysisResult) const
{
    std::vector<std::string> titles;
    for (const SystemNode* item : itemsIn(analysisResult)) {
        std::string title = item->title;
        for (const SystemNode* above = item;
             above->kind != SystemNode::Kind::Topic && above->kind != SystemNode::Kind::Service;) {
            above = &analysisResult.items[above->parent];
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
