#include "core/session/focus.h"

#include "core/wire/text.h"

namespace reprowire::session {

using analysis::Item;

std::vector<const Item*> Focus::itemsIn(const analysis::Overview& overview) const
{
    std::vector<const Item*> found;
    for (const std::string& key : items) {
        if (const Item* item = overview.find(key))
            found.push_back(item);
    }
    return found;
}

std::vector<analysis::LaneId> Focus::lanesIn(const analysis::Overview& overview) const
{
    Item all;
    for (const Item* item : itemsIn(overview))
        all.children.push_back(static_cast<analysis::ItemId>(item - overview.items.data()));
    return overview.lanesOf(all.children.empty() ? overview.items[analysis::Overview::root] : all);
}

Scope Focus::scopeIn(const analysis::Overview& overview) const
{
    std::vector<std::string> tests;
    for (const Item* item : itemsIn(overview))
        tests.push_back("(" + item->filter + ")");
    const analysis::Finding* shown = overview.finding(finding);
    Scope scope{std::nullopt, shown ? shown->evidence.rows : Rows()};
    if (!shown || (!onlyEvidence && !tests.empty())) {
        if (const filter::Checked<filter::Filter> compiled = filter::Filter::compile(joined(tests, " or ")))
            scope.filter = *compiled;
    }
    return scope;
}

std::string Focus::titleIn(const analysis::Overview& overview) const
{
    std::vector<std::string> titles;
    for (const Item* item : itemsIn(overview)) {
        std::string title = item->title;
        for (const Item* above = item; above->kind != Item::Kind::Topic && above->kind != Item::Kind::Service;) {
            above = &overview.items[above->parent];
            if (above->kind == Item::Kind::Group || above->kind == Item::Kind::Domain)
                break;
            title.insert(0, above->title + " › ");
        }
        titles.push_back(std::move(title));
    }
    const analysis::Finding* shown = overview.finding(finding);
    return titles.empty() && shown ? std::string(translated(shown->rule->title)) : analysis::listed(titles);
}

} // namespace reprowire::session
