#include "core/compose/draft.h"

#include "core/compose/format_record.h"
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
    if (const auto rememberChoices = recordOf(m_format).rememberChoices)
        rememberChoices(tree, m_format);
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
    if (const auto makeEditable = recordOf(m_format).makeEditable)
        makeEditable(tree);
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
    const FormatRecord& record = recordOf(m_format);
    return record.summarize ? record.summarize(m_format, m_bytes) : counted(m_bytes.size(), "byte");
}

Draft Draft::compacted() const
{
    Draft plain = *this;
    plain.m_tree.reset();
    return m_tree && !m_varies && m_error.empty() && areEqualTrees(*m_tree, plain.tree()) ? plain : *this;
}

} // namespace reprowire::compose
