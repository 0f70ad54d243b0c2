#include "ui/messages/message_model.h"

#include "core/util/text.h"
#include "core/util/time_text.h"
#include "ui/common/severity.h"
#include "ui/common/text.h"
#include "ui/document/document.h"

namespace reprowire::ui {

using Kind = session::TableColumn::Kind;

MessageModel::MessageModel(const Document& document, QObject* parent)
    : QAbstractTableModel(parent), m_document(document)
{
    m_timer.setInterval(10);
    connect(&m_timer, &QTimer::timeout, this, &MessageModel::poll);
    connect(&document, &Document::advanced, this, &MessageModel::poll);
    connect(&document, &Document::replaced, this, &MessageModel::restart);
    connect(&document, &Document::analysed, this, &MessageModel::renameCells);
    connect(&document, &Document::periodChanged, this, [this] { setQuery(query()); });
}

void MessageModel::setQuery(session::Query query)
{
    query.period = m_document.period();
    m_listing.setQuery(std::move(query));
    Q_EMIT queryChanged();
    poll();
}

void MessageModel::setShowsAddresses(bool shows)
{
    m_showsAddresses = shows;
    renameCells();
}

void MessageModel::renameCells()
{
    m_directory.reset();
    m_named.reset();
    m_cells.clear();
    repaint();
}

std::string MessageModel::textOf(index::RowReader& reader, index::RowId row, const session::TableColumn& column) const
{
    if (m_showsAddresses || (column.kind != Kind::From && column.kind != Kind::To))
        return session::CellReader(column).text(reader, row);
    if (!m_directory)
        m_named = m_document.analysisResult();
    return (m_directory ? *m_directory : m_directory.emplace(*m_named)).endText(reader, row, column.kind == Kind::From);
}

QString MessageModel::whyIncomplete() const
{
    const std::string& cause = m_listing.whyIncomplete();
    return cause.empty() ? QString() : tr("The list is incomplete. %1").arg(sentence(cause));
}

QString MessageModel::whyUnsorted() const
{
    return m_listing.whyUnsorted().empty() ? QString() : sentence(m_listing.whyUnsorted());
}

int MessageModel::positionFrom(index::RowId row) const
{
    const std::optional<std::size_t> position = m_rows.positionFrom(row);
    return position ? static_cast<int>(*position) : -1;
}

int MessageModel::addFieldColumn(const wire::FieldNamePtr& field)
{
    const session::TableColumn column{Kind::Field, field};
    if (const auto known = std::find(m_columns.begin(), m_columns.end(), column); known != m_columns.end())
        return static_cast<int>(known - m_columns.begin());
    const int position = columnCount() - 1;
    beginInsertColumns({}, position, position);
    m_columns.insert(m_columns.end() - 1, column);
    m_cells.clear();
    endInsertColumns();
    return position;
}

void MessageModel::removeFieldColumn(int column)
{
    beginRemoveColumns({}, column, column);
    m_columns.erase(m_columns.begin() + column);
    m_cells.clear();
    endRemoveColumns();
}

QVariant MessageModel::data(const QModelIndex& cell, int role) const
{
    if (!cell.isValid())
        return {};
    const index::RowId id = rowAt(cell.row());
    const index::Snapshot& snapshot = m_document.snapshot();
    const index::Row& row = snapshot.row(id);
    const session::TableColumn& column = m_columns[static_cast<std::size_t>(cell.column())];
    const bool marked = snapshot.annotations->marks.contains(row.frame);
    switch (role) {
    case Qt::DisplayRole:
        return column.kind == Kind::Time && snapshot.annotations->timeReference == row.frame
                   ? "*REF*"
                   : cellsOf(id)[cell.column()];
    case Qt::TextAlignmentRole:
        return static_cast<int>(Qt::AlignVCenter | (column.isNumeric() ? Qt::AlignRight : Qt::AlignLeft));
    case Qt::DecorationRole: return column.kind == Kind::Number ? decoration(id) : QVariant();
    case Qt::ToolTipRole: return plainTip(tip(id, cell.column()));
    case Qt::ForegroundRole:
        return row.protocol == index::Protocol::Other || row.isUpstream ? colorOf(Tone::Muted) : QVariant();
    case Qt::BackgroundRole: return marked ? tintOf(Tone::Accent) : background(id);
    default: return {};
    }
}

QVariant MessageModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount())
        return {};
    const session::TableColumn& column = m_columns[static_cast<std::size_t>(section)];
    if (role == Qt::TextAlignmentRole)
        return static_cast<int>(Qt::AlignVCenter | (column.isNumeric() ? Qt::AlignRight : Qt::AlignLeft));
    if (role == Qt::ToolTipRole && column.field)
        return plainTip(toQt(column.field->description()));
    return role == Qt::DisplayRole ? translatedText(column.title()) : QVariant();
}

void MessageModel::sort(int column, Qt::SortOrder order)
{
    session::Query next = query();
    next.sortBy =
        column >= 0 && column < columnCount() ? m_columns[static_cast<std::size_t>(column)] : session::TableColumn();
    next.descending = order == Qt::DescendingOrder;
    if (next.sortBy != query().sortBy || next.descending != query().descending)
        setQuery(std::move(next));
}

void MessageModel::restart()
{
    session::Query kept = query();
    kept.scope = {};
    m_listing.setQuery(std::move(kept));
    beginResetModel();
    m_rows = {};
    m_reader.reset();
    m_cells.clear();
    endResetModel();
}

void MessageModel::repaint()
{
    if (!m_rows.empty())
        Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
}

void MessageModel::poll()
{
    const index::Snapshot& snapshot = m_document.snapshot();
    if (m_reader && !m_reader->snapshot().readsLike(snapshot)) {
        m_reader.reset();
        m_cells.clear();
        repaint();
    }
    if (m_document.isOpen()) {
        if (std::optional<session::Listing::Update> update = m_listing.poll(snapshot, m_rows))
            apply(std::move(*update));
    }
    if (!m_document.isOpen() || !progress())
        m_timer.stop();
    else if (!m_timer.isActive())
        m_timer.start();
    Q_EMIT progressed();
}

void MessageModel::apply(session::Listing::Update update)
{
    if (update.replaces) {
        beginResetModel();
        m_rows = std::move(update.rows);
        // A column can depend on the row above it.
        m_cells.clear();
        endResetModel();
    } else if (update.rows.size() > m_rows.size()) {
        beginInsertRows({}, rowCount(), static_cast<int>(update.rows.size()) - 1);
        m_rows = std::move(update.rows);
        endInsertRows();
    }
}

const QStringList& MessageModel::cellsOf(index::RowId row) const
{
    if (!m_cells.contains(row)) {
        if (!m_reader || m_reader->snapshot().rowCount == 0)
            m_reader.emplace(m_document.snapshot());
        m_reader->displayedBefore = std::bind_front(&session::RowList::rowBefore, &m_rows);
        auto cells = std::make_unique<QStringList>();
        for (const session::TableColumn& column : m_columns)
            cells->append(toQt(textOf(*m_reader, row, column)).left(2000));
        m_cells.insert(row, cells.release());
    }
    return *m_cells[row];
}

QVariant MessageModel::decoration(index::RowId row) const
{
    const index::Snapshot& snapshot = m_document.snapshot();
    const index::FrameId frame = snapshot.row(row).frame;
    if (snapshot.annotations->marks.contains(frame))
        return icon("mark", Tone::Accent);
    if (!snapshot.commentOf(frame).empty())
        return icon("comment", Tone::Accent);
    const std::optional<Tone> tone = toneAt(row);
    return tone ? iconOf(*tone) : QVariant();
}

QVariant MessageModel::background(index::RowId row) const
{
    const std::optional<Tone> tone = toneAt(row);
    return tone ? tintOf(*tone) : QVariant();
}

std::optional<Tone> MessageModel::toneAt(index::RowId row) const
{
    if (m_document.snapshot().row(row).malformed)
        return Tone::Error;
    const std::vector<const analysis::Finding*> findings = m_document.analysisResult()->findingsOn(row);
    return findings.empty() ? std::nullopt : std::optional(toneOf(findings.front()->severity));
}

QString MessageModel::tip(index::RowId row, int column) const
{
    const index::Snapshot& snapshot = m_document.snapshot();
    switch (m_columns[static_cast<std::size_t>(column)].kind) {
    case Kind::Number: {
        QStringList lines{toQt(snapshot.commentOf(snapshot.row(row).frame))};
        for (const analysis::Finding* finding : m_document.analysisResult()->findingsOn(row))
            lines.append(tr("Evidence: %1").arg(toQt(m_document.analysisResult()->textOf(*finding))));
        return lines.join(u' ').trimmed();
    }
    case Kind::Time: return toQt(dateText(snapshot.frameOf(row).time));
    case Kind::From:
    case Kind::To: {
        const net::Flow& flow = snapshot.flowOf(row);
        const QString address = toQt(
            (m_columns[static_cast<std::size_t>(column)].kind == Kind::From ? flow.source : flow.destination).text());
        const QString& name = cellsOf(row)[column];
        return name.isEmpty() || name == address ? name : name + u'\n' + address;
    }
    default: return cellsOf(row)[column];
    }
}

} // namespace reprowire::ui
