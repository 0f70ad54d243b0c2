#include "ui/system/system_view.h"

#include "ui/common/style.h"
#include "ui/common/views.h"
#include "ui/document/document.h"
#include "ui/document/protocol_actions.h"
#include "ui/system/system_model.h"

#include <QContextMenuEvent>
#include <QMenu>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QSortFilterProxyModel>
#include <QStyledItemDelegate>

namespace reprowire::ui {

namespace {

using Kind = analysis::SystemNode::Kind;

/// Writes the remark after the title, in a muted colour.
class RemarkDelegate final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        QStyledItemDelegate::paint(painter, option, index);
        const QRect rest = option.rect.adjusted(sizeHint(option, index).width() + 4, 0, 0, 0);
        if (rest.width() < 30)
            return;
        painter->save();
        painter->setPen(option.state.testFlag(QStyle::State_Selected) ? option.palette.color(QPalette::HighlightedText)
                                                                      : colorOf(Tone::Muted));
        painter->drawText(rest, Qt::AlignVCenter,
                          option.fontMetrics.elidedText(index.data(SystemModel::RemarkRole).toString(), Qt::ElideRight,
                                                        rest.width()));
        painter->restore();
    }
};

bool isExpandedByDefault(const analysis::SystemNode& node)
{
    const std::size_t most = node.key.ends_with("/Topics") ? 24 : 8;
    const bool holdsOthers =
        node.kind == Kind::Group || node.kind == Kind::Ecu || node.kind == Kind::Host || node.kind == Kind::Service;
    return node.parent == analysis::AnalysisResult::root ||
           (holdsOthers && !node.startsFolded && node.children.size() <= most);
}

} // namespace

SystemView::SystemView(Document& document)
    : m_document(document), m_model(new SystemModel(this)), m_found(new QSortFilterProxyModel(this))
{
    m_found->setSourceModel(m_model);
    m_found->setFilterRole(SystemModel::SearchRole);
    m_found->setFilterCaseSensitivity(Qt::CaseInsensitive);
    m_found->setRecursiveFilteringEnabled(true);
    m_found->setAutoAcceptChildRows(true);
    setModel(m_found);
    setAccessibleName(tr("System"));
    setHeaderHidden(true);
    setFrameShape(NoFrame);
    setUniformRowHeights(true);
    setIndentation(12);
    setTextElideMode(Qt::ElideMiddle);
    setIconSize({14, 14});
    setSelectionMode(ExtendedSelection);
    setItemDelegate(new RemarkDelegate(this));

    const auto remember = [this](const QModelIndex& index) {
        if (!m_updating)
            m_expanded[index.data(SystemModel::KeyRole).toByteArray()] = isExpanded(index);
    };
    connect(this, &QTreeView::expanded, this, remember);
    connect(this, &QTreeView::collapsed, this, remember);
    connect(&document, &Document::replaced, this, [this] { m_expanded.clear(); });
    connect(&document, &Document::analysed, this, &SystemView::refresh);
    connect(&document, &Document::systemSelectionChanged, this, [this] { showSystemSelection(true); });
}

void SystemView::search(const QString& text)
{
    const QScopedValueRollback updating(m_updating, true);
    m_found->setFilterFixedString(text.trimmed());
    scheduleDelayedItemsLayout();
    restoreExpansion({});
}

void SystemView::paintEvent(QPaintEvent* event)
{
    QTreeView::paintEvent(event);
    if (m_found->rowCount() == 0)
        paintPlaceholder(viewport(),
                         m_model->rowCount() > 0
                             ? tr("No item contains this text.")
                             : tr("Participants, topics, hosts and services appear here when their messages arrive."));
}

void SystemView::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected)
{
    QTreeView::selectionChanged(selected, deselected);
    if (m_updating)
        return;
    session::SystemSelection selection;
    for (const QModelIndex& index : selectedIndexes())
        selection.nodeKeys.push_back(index.data(SystemModel::KeyRole).toByteArray().toStdString());
    const QScopedValueRollback updating(m_updating, true);
    m_document.setSystemSelection(std::move(selection));
}

void SystemView::contextMenuEvent(QContextMenuEvent* event)
{
    QMenu menu;
    const QModelIndex index = m_found->mapToSource(currentIndex());
    menu.addAction(tr("&Name…"), this, &SystemView::namingRequested)
        ->setEnabled(!m_model->nodeAt(index).nameable.empty());
    QModelIndex top = index;
    while (top.parent().isValid())
        top = top.parent();
    menu.addActions(actionsFor(
        m_model->nodeAt(top).kind == Kind::Domain ? index::Protocol::Rtps : index::Protocol::SomeIp, actions()));
    menu.addAction(tr("&Expand All Below"), this, [this] { expandRecursively(currentIndex()); });
    menu.addAction(tr("Show E&verything"), this, [this] { m_document.setSystemSelection({}); });
    menu.exec(event->globalPos());
}

void SystemView::refresh()
{
    const int scrolled = verticalScrollBar()->value();
    {
        const QScopedValueRollback updating(m_updating, true);
        // This index becomes invalid if the model is reset.
        const QPersistentModelIndex survivor = m_model->index(0, 0);
        m_model->setAnalysisResult(m_document.analysisResult());
        viewport()->update();
        if (survivor.isValid())
            return;
        restoreExpansion({});
    }
    showSystemSelection(false);
    executeDelayedItemsLayout();
    verticalScrollBar()->setValue(scrolled);
}

void SystemView::restoreExpansion(const QModelIndex& parent)
{
    const QRegularExpression wanted = m_found->filterRegularExpression();
    for (int row = 0; row < m_found->rowCount(parent); ++row) {
        const QModelIndex index = m_found->index(row, 0, parent);
        const bool leadsToMatch =
            !wanted.pattern().isEmpty() && m_found->hasChildren(index) &&
            !index.data(SystemModel::SearchRole).toString().contains(wanted) &&
            (!parent.isValid() || !parent.data(SystemModel::SearchRole).toString().contains(wanted));
        const bool open =
            leadsToMatch || m_expanded.value(index.data(SystemModel::KeyRole).toByteArray(),
                                             isExpandedByDefault(m_model->nodeAt(m_found->mapToSource(index))));
        setExpanded(index, open);
        if (open)
            restoreExpansion(index);
    }
}

void SystemView::showSystemSelection(bool scroll)
{
    if (m_updating)
        return;
    QItemSelection selection;
    for (const std::string& key : m_document.systemSelection().nodeKeys) {
        if (const QModelIndex index = m_found->mapFromSource(m_model->indexOf(key)); index.isValid())
            selection.select(index, index);
    }
    if (scroll && !selection.isEmpty()) {
        for (QModelIndex above = selection.front().parent(); above.isValid(); above = above.parent())
            expand(above);
    }
    const QScopedValueRollback updating(m_updating, true);
    setAutoScroll(scroll);
    if (!selection.isEmpty())
        selectionModel()->setCurrentIndex(selection.front().topLeft(), QItemSelectionModel::NoUpdate);
    setAutoScroll(true);
    selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
}

} // namespace reprowire::ui
