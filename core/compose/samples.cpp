#include "core/compose/samples.h"

#include "core/compose/list_edits.h"
#include "core/compose/templates.h"
#include "core/compose/value_edits.h"
#include "core/rtps/payload.h"
#include "core/rtps/sample.h"
#include "core/rtps/wire_types.h"
#include "core/types/difference.h"
#include "core/types/idl/writer.h"
#include "core/types/loading.h"
#include "core/wire/text.h"

namespace reprowire::compose {

namespace {

Draft withKeyHash(Draft draft)
{
    draft = withNamed(draft, "rtps.flag.inline_qos", "true").value_or(draft);
    const wire::Path list = findAll(draft.tree(), "rtps.inline_qos").front();
    const wire::Node tree = draft.tree();
    // A list starts as its sentinel alone.
    wire::Node parameter = tree.at(list).children.front();
    parameter.children.front().bits = 0x0070;
    return withItem(draft, list, parameter, {}).draft;
}

} // namespace

std::optional<index::CatalogPtr> SampleGrammars::catalogOf(const rtps::SampleType& type)
{
    if (!type.origin.file.empty())
        return m_catalog;
    if (!m_described)
        m_described = std::make_shared<index::Catalog>(types::loadIdl({"", idlOf(m_directory.types()).value_or("")}));
    const auto [alike, added] = m_describedAlike.try_emplace(&type);
    if (const rtps::SampleTypes found =
            added ? index::Catalog::libraryOf(m_described)->find(type.name) : rtps::SampleTypes();
        !found.empty())
        alike->second = differenceOf(*found.front()->type, *type.type).empty();
    return alike->second ? std::optional(m_described) : std::nullopt;
}

Grammar SampleGrammars::grammarOf(ByteView message, const std::function<rtps::Reading(const rtps::Submessage&)>& choose)
{
    Grammar grammar(Format::Rtps);
    std::optional<index::CatalogPtr> used;
    rtps::Visit visit([&](const rtps::Submessage& data, const rtps::Receiver&) {
        if (data.kind != rtps::Kind::Data || data.content == rtps::Submessage::Content::None || !data.standardPayload)
            return;
        const rtps::Reading reading = choose(data);
        const std::optional<index::CatalogPtr> catalog = reading ? catalogOf(*reading.type) : std::nullopt;
        const bool typed = catalog && used.value_or(*catalog) == *catalog;
        used = typed ? catalog : used;
        grammar.typings.push_back(typed ? rtps::Typing{reading.type->name, reading.dialect} : rtps::Typing());
    });
    wire::Cursor cursor(message);
    rtps::walkMessage(cursor, &visit);
    grammar.catalog = used.value_or(nullptr);
    return used ? grammar : Grammar(Format::Rtps);
}

Result<Scenario> SampleGrammars::newSample(const rtps::SampleType& type, const std::optional<rtps::Guid>& writer)
{
    const std::optional<index::CatalogPtr> catalog = catalogOf(type);
    if (!catalog)
        return failure("the capture describes several versions of {}; export them as IDL, and add that file",
                       printable(type.name));
    const Template& example = templateNamed("DATA");
    Draft plain = example.step.message;
    const bool keyed = type.plan().isKeyed;
    plain = withNamed(plain, "rtps.sm.wrEntityId",
                      std::to_string(writer  ? writer->entity
                                     : keyed ? 0x102
                                             : 0x103))
                .value_or(plain);
    if (writer)
        plain = withNamed(plain, "rtps.guidPrefix.src", writer->prefix.text()).value_or(plain);
    wire::Node tree = (keyed ? withKeyHash(plain) : plain).tree();
    findFirst(tree, rtps::payloadGroup.name)->children = rtps::payloadStart({type.name});
    const Grammar grammar(Format::Rtps, *catalog);
    const Step step{.via = example.link.name, .message = {grammar, rewalk(grammar, tree)}};
    return Scenario{.links = {example.link}, .steps = {std::make_shared<Step>(step)}, .types = filesOf(grammar)};
}

std::vector<std::string> filesOf(const Grammar& grammar)
{
    return grammar.catalog ? grammar.catalog->definitions().paths : std::vector<std::string>();
}

Result<std::string> ownIdlOf(const Scenario& scenario)
{
    std::map<std::string, std::shared_ptr<const rtps::SampleType>> used;
    for (const auto& type :
         scenario.catalog ? index::Catalog::libraryOf(scenario.catalog)->all() : rtps::SampleTypes()) {
        if (type->origin.file.empty())
            used.try_emplace(type->name, type);
    }
    for (const std::shared_ptr<const Step>& step : scenario.steps) {
        const rtps::Library* library = index::Catalog::libraryOf(step->message.grammar().catalog);
        for (const rtps::Typing& typing : step->message.grammar().typings) {
            const rtps::SampleTypes found =
                library && !typing.type.empty() ? library->find(typing.type) : rtps::SampleTypes();
            if (found.empty() || !found.front()->origin.file.empty())
                continue;
            if (!differenceOf(*used.try_emplace(typing.type, found.front()).first->second->type, *found.front()->type)
                     .empty())
                return failure("its samples have different types that are both named {}", printable(typing.type));
        }
    }
    std::vector<const types::Type*> all;
    for (const auto& [name, type] : used)
        all.push_back(type->type.get());
    return types::idlText(all);
}

} // namespace reprowire::compose
