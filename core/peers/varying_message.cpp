#include "core/peers/varying_message.h"

#include "core/compose/message_reader.h"

#include <utility>

namespace reprowire::peers {

wire::Node readUserPart(const wire::WalkFunction& walk, const yaml::Item& item, const wire::Nodes& preset)
{
    yaml::Mistakes mistakes;
    wire::Node tree = compose::readPart(walk, item, preset, mistakes);
    if (mistakes.any())
        throw StepError{mistakes.text()};
    return tree;
}

Bytes encoded(wire::Node& tree)
{
    return orThrow(wire::encodedBytes(tree));
}

VaryingMessage::VaryingMessage(wire::Node tree)
{
    encoded(tree);
    m_series = std::make_shared<wire::Series>(std::move(tree));
}

wire::Node& VaryingMessage::next(const PeerContext& context)
{
    orThrow(m_series->advance(context.network.wallTime(), context.scenario.variables));
    return m_series->tree();
}

} // namespace reprowire::peers
