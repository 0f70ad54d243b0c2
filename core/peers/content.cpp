#include "core/peers/content.h"

#include "core/compose/message_reader.h"
#include "core/wire/encoder.h"

namespace reprowire::peers {

compose::Draft draftOf(const compose::MessageFormat& messageFormat, const yaml::Item& keys)
{
    yaml::Mistakes mistakes;
    compose::Draft draft = compose::readMessage(messageFormat, keys, mistakes, {});
    if (mistakes.any() || !draft.error().empty())
        throw StepError{mistakes.any() ? mistakes.text() : draft.error()};
    return draft;
}

yaml::Item keysOf(const std::string& text)
{
    return orThrow(yaml::parse(text));
}

Bytes encoded(wire::Node& tree)
{
    Bytes bytes;
    orThrow(encode(tree, bytes));
    return bytes;
}

wire::Node& Content::next(const Context& context)
{
    orThrow(m_series->advance(context.network.wallTime(), context.scenario.variables));
    return m_series->tree();
}

} // namespace reprowire::peers
