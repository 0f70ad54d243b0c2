#include "core/session/search.h"

#include "core/util/text.h"

#include <QRegularExpression>
#include <QStringList>

namespace reprowire::session {

Result<filter::Filter> searchFilter(SearchMode mode, std::string_view text, const filter::KnownMembers& members)
{
    if (trimmed(text).empty())
        return failure("type something to find");
    std::string wanted(text);
    if (mode == SearchMode::Text) {
        // A filter reads bytes as Latin-1, so there the pattern also needs the text's UTF-8 bytes as Latin-1 letters.
        QStringList spellings{QRegularExpression::escape(QString::fromStdString(wanted)),
                              QRegularExpression::escape(QString::fromLatin1(wanted.data(), std::ssize(wanted)))};
        spellings.removeDuplicates();
        const std::string pattern = spellings.join(u'|').toStdString();
        wanted = fmt::format("summary ~ r\"{0}\" or frame.comment ~ r\"{0}\" or frame ~ r\"{0}\" or rtps ~ r\"{0}\" or "
                             "rtps.reassembled ~ r\"{0}\" or someip ~ r\"{0}\"",
                             pattern);
    } else if (mode == SearchMode::Hex) {
        const Result<Bytes> bytes = parseHex(trimmed(text));
        if (!bytes)
            return tl::make_unexpected(bytes.error());
        wanted = fmt::format(
            "frame contains {0} or rtps contains {0} or rtps.reassembled contains {0} or someip contains {0}",
            toHex(*bytes));
    }
    return filter::Filter::compile(wanted, members).map_error([](const filter::FilterError& error) {
        return error.text;
    });
}

Result<std::optional<std::size_t>> findNext(const index::Snapshot& snapshot, const RowList& rows,
                                            const filter::Filter& wanted, std::optional<std::size_t> from,
                                            bool backwards, CancelToken& token)
{
    index::RowReader reader(snapshot);
    reader.displayedBefore = std::bind_front(&RowList::rowBefore, &rows);
    filter::Matcher matcher(wanted);
    const std::size_t count = rows.size();
    const std::size_t start = from.value_or(backwards ? 0 : count - 1);
    for (std::size_t step = 1; step <= count && !token.cancelled; ++step) {
        const std::size_t position = (start + (backwards ? count - step : step)) % count;
        try {
            if (matcher.matches(reader, rows.at(position)))
                return position;
        } catch (const filter::MatchError& error) {
            return tl::make_unexpected(error.what());
        }
        token.progress.store(static_cast<double>(step) / static_cast<double>(count), std::memory_order_relaxed);
    }
    return std::nullopt;
}

} // namespace reprowire::session
