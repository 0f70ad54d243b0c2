#include "core/anonymize/name_pseudonyms.h"

#include "core/rtps/dds_type_registry.h"
#include "core/rtps/ros.h"
#include "core/types/dds.h"
#include "core/util/text.h"

#include <QRegularExpression>

#include <numeric>

namespace reprowire::anonymize {

namespace {

bool isPunctuation(char letter)
{
    return std::string_view(R"( !"#$%&'()*+,-./:;<=>?@[\]^_`{|}~)").find(letter) != std::string_view::npos;
}

/// Sattolo's shuffle, which leaves no number in its place.
char permuted(int number, u8 count, const Secret::Digest& digest)
{
    std::array<char, 26> order{};
    std::iota(order.begin(), order.end(), char{0});
    for (std::size_t i = count - 1U; i > 0; --i)
        std::swap(order[i], order[digest[i] % i]);
    return order[static_cast<std::size_t>(number)];
}

/// Each character has a permutation of its own, which depends on the characters before it in the word.
std::string scrambledFromStart(std::string_view word, const Secret& start)
{
    Secret secret = start;
    std::string result;
    for (const char letter : word) {
        const bool isUpper = letter >= 'A' && letter <= 'Z';
        const char lower = isUpper ? static_cast<char>(letter - 'A' + 'a') : letter;
        const Secret::Digest digest = secret.digestOf({});
        secret = secret.derived(asBytes({&lower, 1}));
        if (lower >= '0' && lower <= '9')
            result += static_cast<char>('0' + permuted(lower - '0', 10, digest));
        else if (lower >= 'a' && lower <= 'z')
            result += static_cast<char>((isUpper ? 'A' : 'a') + permuted(lower - 'a', 26, digest));
        else
            result += static_cast<char>('a' + secret.digestOf({}).front() % 26);
    }
    return result;
}

/// With a second pass from the end, each character depends on all others. Both passes are permutations, so two words
/// never get the same pseudonym.
std::string scrambledWord(std::string_view word, const Secret& secret)
{
    const std::string first = scrambledFromStart(word, secret.derived(asBytes(std::to_string(word.size()))));
    const std::string reversed = scrambledFromStart(std::string(first.rbegin(), first.rend()), secret.derived({}));
    return {reversed.rbegin(), reversed.rend()};
}

std::string scrambledWords(std::string_view text, const Secret& secret, std::span<const std::string_view> kept = {},
                           std::string (*scramble)(std::string_view, const Secret&) = scrambledWord)
{
    std::string result;
    while (result.size() < text.size()) {
        const std::string_view rest = text.substr(result.size());
        const std::string_view word(rest.begin(), std::ranges::find_if(rest, isPunctuation));
        if (word.empty())
            result += rest.front();
        else
            result += std::ranges::count(kept, word) > 0 ? std::string(word) : scramble(word, secret);
    }
    return result;
}

} // namespace

template <class Make>
std::string NamePseudonyms::remembered(Summary::Kind kind, std::string_view original, const Make& make)
{
    if (m_summary.keep.names && kind != Summary::Kind::Text)
        return std::string(original);
    const auto [entry, isNew] = m_known.try_emplace({kind, std::string(original)});
    if (isNew && (entry->second = make()) != original)
        m_summary.replacements[{kind, printable(original)}] = printable(entry->second);
    return entry->second;
}

std::string NamePseudonyms::scrambledTopic(std::string_view topic) const
{
    namespace ros = rtps::ros;
    const ros::Interface interface = ros::interfaceOf(topic);
    if (ros::isPlumbing(topic) && interface.part.empty() && topic.find("/_container/") == std::string_view::npos)
        return std::string(topic);
    if (interface.kind == ros::Interface::Kind::None)
        return scrambledWords(topic, m_secret);
    // The user's name lies between "rt" and the ending that ROS 2 adds. Only a known ending stays.
    static const QRegularExpression standardEnding(
        "(/_action/(send_goal|cancel_goal|get_result|feedback|status)|/_container/(load_node|unload_node|list_nodes))?"
        "(Request|Reply)?\\z");
    constexpr std::size_t prefixSize = 2;
    const qsizetype endingSize =
        standardEnding.match(QString::fromUtf8(topic.data(), std::ssize(topic))).capturedLength();
    const std::size_t end =
        ros::isParameterService(topic) ? topic.rfind('/') : topic.size() - static_cast<std::size_t>(endingSize);
    return fmt::format("{}{}{}", topic.substr(0, prefixSize),
                       scrambledWords(topic.substr(prefixSize, end - prefixSize), m_secret), topic.substr(end));
}

std::string NamePseudonyms::ofTopic(std::string_view topic)
{
    return remembered(Summary::Kind::Topic, topic, [&] {
        const auto similar = m_similarTopics.find(topic);
        return similar == m_similarTopics.end() ? scrambledTopic(topic) : similar->second;
    });
}

std::string NamePseudonyms::ofType(std::string_view type)
{
    constexpr auto wordsOfRos =
        std::to_array<std::string_view>({"msg", "srv", "action", "dds", "Request", "Response", "Goal", "Result",
                                         "Feedback", "FeedbackMessage", "SendGoal", "GetResult"});
    return remembered(Summary::Kind::Type, type, [&] {
        return rtps::plainTypeName(type) == rtps::ros::graphType && type.find('#') == std::string_view::npos
                   ? std::string(type)
                   : scrambledWords(type, m_secret, wordsOfRos);
    });
}

std::string NamePseudonyms::ofPartition(std::string_view partition)
{
    static const QRegularExpression innerWildcard(R"([*?][^[:punct:] ]|\[)");
    if (!m_summary.keep.names &&
        innerWildcard.match(QString::fromUtf8(partition.data(), std::ssize(partition))).hasMatch())
        m_summary.changesPartitionMatching = true;
    return remembered(Summary::Kind::Partition, partition,
                      [&] { return scrambledWords(partition, m_secret, {}, scrambledFromStart); });
}

std::string NamePseudonyms::ofName(std::string_view name)
{
    return remembered(Summary::Kind::Name, name, [&] { return scrambledWords(name, m_secret); });
}

std::string NamePseudonyms::ofText(std::string_view text)
{
    return remembered(Summary::Kind::Text, text, [&] { return scrambledWords(text, m_secret.derived(asBytes(text))); });
}

void NamePseudonyms::keepSimilar(const std::string& topic, const std::string& other)
{
    constexpr std::size_t mostDifferent = 2;
    const auto start = static_cast<std::size_t>(std::ranges::mismatch(topic, other).in1 - topic.begin());
    const std::size_t end =
        std::min(static_cast<std::size_t>(
                     std::mismatch(topic.rbegin(), topic.rend(), other.rbegin(), other.rend()).first - topic.rbegin()),
                 std::min(topic.size(), other.size()) - start);
    if (std::max(topic.size(), other.size()) - start - end > mostDifferent || equalIgnoringCase(topic, other))
        return;
    const std::string model = m_similarTopics.try_emplace(topic, scrambledTopic(topic)).first->second;
    std::string middle = scrambledTopic(other).substr(start, other.size() - start - end);
    // Two letters are swapped.
    if (middle.size() == mostDifferent && topic.size() == other.size())
        middle = {model[start + 1], model[start]};
    // The two pseudonyms have the same letter there by chance.
    if (!middle.empty() && model.size() == other.size() &&
        equalIgnoringCase(model.substr(start, middle.size()), middle))
        middle.front() = std::tolower(middle.front()) == 'x' ? 'y' : 'x';
    if (const std::string similar = model.substr(0, start) + middle + model.substr(model.size() - end);
        similar != model)
        m_similarTopics.try_emplace(other, similar);
}

void NamePseudonyms::addMemberName(const std::string& name)
{
    m_memberNames[types::nameHash(name)] = name;
}

u32 NamePseudonyms::ofNameHash(u32 hash)
{
    if (m_summary.keep.names)
        return hash;
    const auto known = m_memberNames.find(hash);
    return known != m_memberNames.end()
               ? types::nameHash(ofName(known->second))
               : load<u32>(m_secret.digestOf(asBytes(std::to_string(hash))).data(), ByteOrder::Big);
}

} // namespace reprowire::anonymize
