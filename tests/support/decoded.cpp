#include "tests/support/decoded.h"

#include "core/rtps/message.h"
#include "core/someip/message.h"
#include "core/util/text.h"
#include "core/wire/tree_builder.h"
#include "core/wire/value_text.h"

namespace reprowire::test {

Decoded::Decoded(index::Protocol protocol, ByteView bytes)
{
    wire::TreeBuilder builder;
    wire::Cursor cursor(bytes, &builder);
    if (protocol == index::Protocol::Rtps)
        rtps::walkMessage(cursor);
    else
        someip::walkMessage(cursor);
    tree = builder.take();
}

std::string Decoded::operator[](std::string_view name) const
{
    std::vector<std::string> values;
    for (const wire::Path& path : wire::findAll(tree, name)) {
        const wire::Node& node = tree.at(path);
        values.push_back(node.isGroup() ? node.text() : wire::plainText(*node.field, node.value()));
    }
    return joined(values, ",");
}

std::string Decoded::problems(wire::ProblemLevel severity) const
{
    std::string text;
    for (const auto& [problem, node] : wire::problemsIn(tree)) {
        if (problem.severity == severity)
            text += fmt::format("{}+{} {}\n", node->offset, node->size, problem.text);
    }
    return text;
}

} // namespace reprowire::test
