#include "core/compose/draft.h"

#include "core/index/loaded_definitions.h"
#include "core/rtps/sample.h"
#include "core/rtps/summary.h"
#include "core/someip/option_runs.h"
#include "core/someip/summary.h"
#include "core/util/text.h"
#include "core/wire/encoder.h"
#include "core/wire/tree_builder.h"

namespace reprowire::compose {

using namespace wire;

namespace {

/// Generated fields and problems describe the bytes that were decoded, so they would be wrong after an edit.
void dropAnnotations(Node& node)
{
    node.problems.clear();
    std::erase_if(node.children,
                  [](const Node& child) { return child.generated && child.field->traits.choice.empty(); });
}

bool areEqualTrees(const Node& left, const Node& right)
{
    return left.field == right.field && left.pinned == right.pinned && left.laidOutAs == right.laidOutAs &&
           left.bytes == right.bytes &&
           std::equal(left.children.begin(), left.children.end(), right.children.begin(), right.children.end(),
                      areEqualTrees);
}

} // namespace

Draft::Draft(const MessageFormat& format, Node tree) : m_format(format)
{
    if (const Result<> encoded = encode(tree, m_bytes); !encoded)
        m_error = encoded.error();
    forAll(tree, [&](const Node& node) { m_varies = m_varies || node.variation; });
    if (m_format == Format::Rtps)
        m_format.typeChoices = rtps::typeChoicesOf(tree);
    m_tree = std::make_shared<Node>(std::move(tree));
}

Result<Draft> Draft::decode(const MessageFormat& format, ByteView bytes)
{
    if (bytes.size() > largestSize)
        return failure("the message has {}, but the composer takes at most {}", counted(bytes.size(), "byte"),
                       counted(largestSize, "byte"));
    // No datagram comes near the limit on fields, so only larger messages need this extra walk.
    if (bytes.size() > UINT16_MAX && !fitsInTree(format, bytes))
        return failure("the message has more than {}, which is the most that the composer takes",
                       counted(TreeBuilder::mostNodes, "field"));
    Draft draft;
    draft.m_format = format;
    append(draft.m_bytes, bytes);
    return draft;
}

Node Draft::tree() const
{
    if (m_tree)
        return *m_tree;
    Node tree = decodeTree(m_format, m_bytes);
    forAll(tree, dropAnnotations);
    someip::generalizeRuns(tree);
    pinDeviations(tree, m_bytes);
    return tree;
}

std::vector<Problem> Draft::problems() const
{
    const Node decoded = decodeTree(m_format, m_bytes);
    std::vector<Problem> found;
    for (const PlacedProblem& placed : problemsIn(decoded))
        found.push_back({placed.problem.severity, phrase("Byte {}: {}", placed.node->offset, placed.problem.text)});
    return found;
}

std::string Draft::summary() const
{
    constexpr std::size_t mostMessages = 4;
    std::vector<std::string> parts;
    Cursor cursor(m_bytes);
    if (m_format == Format::Rtps) {
        rtps::DiscoveryDatabase names;
        rtps::Visit learnNames([&](const rtps::Submessage& submessage, const rtps::Receiver&) {
            if (submessage.announcement)
                names.learn(submessage, {});
        });
        Cursor ahead(m_bytes);
        rtps::walkMessage(ahead, &learnNames);
        rtps::Summary line(names);
        rtps::walkMessage(cursor, &line);
        return line.take();
    }
    while (m_format == Format::SomeIp && cursor.remaining() > 0 && parts.size() < mostMessages)
        parts.push_back(someip::summarize(someip::walkMessage(cursor), {}, m_format.loadedDefinitions.get()));
    return parts.empty() ? counted(m_bytes.size(), "byte") : joined(parts, "; ");
}

Draft Draft::compacted() const
{
    Draft plain = *this;
    plain.m_tree.reset();
    return m_tree && !m_varies && m_error.empty() && areEqualTrees(*m_tree, plain.tree()) ? plain : *this;
}

} // namespace reprowire::compose
