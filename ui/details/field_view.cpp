#include "ui/details/field_view.h"

#include "ui/bytes/bytes_panel.h"
#include "ui/common/views.h"

#include <QHeaderView>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace reprowire::ui {

FieldView::FieldView(FieldModel* model, BytesPanel& bytes, QString placeholder)
    : m_model(model), m_bytes(bytes), m_placeholder(std::move(placeholder))
{
    model->setParent(this);
    setModel(model);
    setUniformRowHeights(true);
    setAllColumnsShowFocus(true);
    setIndentation(14);
    setIconSize({14, 14});
    setFrameShape(NoFrame);
    connect(header(), &QHeaderView::sectionResized, this,
            [this](int column) { m_sizedByUser = m_sizedByUser || (column == FieldModel::labelColumn && !m_fitting); });

    const auto remember = [this](const QModelIndex& index) {
        if (!m_restoring)
            m_expanded[keyOf(index)] = isExpanded(index);
    };
    connect(this, &QTreeView::expanded, this, remember);
    connect(this, &QTreeView::collapsed, this, remember);
    connect(&bytes, &BytesPanel::byteChosen, this,
            [this](u8 source, std::size_t offset) { reveal(m_model->indexOfByte(source, offset)); });
}

void FieldView::setTree(wire::Node root)
{
    const QScopedValueRollback restoring(m_restoring, true);
    const int scrolled = verticalScrollBar()->value();
    m_model->setTree(std::move(root));
    for (const QModelIndex& index : m_model->allIndexes()) {
        if (m_model->isProblem(index))
            setFirstColumnSpanned(index.row(), index.parent(), true);
        if (m_model->rowCount(index) > 0)
            setExpanded(index, m_expanded.value(keyOf(index), opensByDefault(index)) ||
                                   index.data(Qt::DecorationRole).isValid());
        if (!currentIndex().isValid() && !m_currentKey.isEmpty() && keyOf(index) == m_currentKey)
            setCurrentIndex(index);
    }
    executeDelayedItemsLayout();
    verticalScrollBar()->setValue(scrolled);
    highlight();
}

bool FieldView::selectField(std::string_view name)
{
    for (const QModelIndex& index : m_model->allIndexes()) {
        if (const wire::Field& field = *m_model->nodeAt(index).field;
            field.name == name || field.traits.alias == name) {
            reveal(index);
            return true;
        }
    }
    return false;
}

void FieldView::selectPath(const wire::Path& path)
{
    if (const QModelIndex index = m_model->indexOfPath(path); index.isValid())
        reveal(index);
}

void FieldView::currentChanged(const QModelIndex& current, const QModelIndex& previous)
{
    QTreeView::currentChanged(current, previous);
    if (m_restoring)
        return;
    m_currentKey = keyOf(current);
    highlight();
}

void FieldView::paintEvent(QPaintEvent* event)
{
    QTreeView::paintEvent(event);
    if (m_model->rowCount() == 0)
        paintPlaceholder(viewport(), m_placeholder);
}

void FieldView::resizeEvent(QResizeEvent* event)
{
    QTreeView::resizeEvent(event);
    if (m_sizedByUser)
        return;
    int shared = viewport()->width();
    for (int column = FieldModel::valueColumn + 1; column < header()->count(); ++column)
        shared -= columnWidth(column);
    const QScopedValueRollback fitting(m_fitting, true);
    setColumnWidth(FieldModel::labelColumn, std::min(widthOfLetters(*this, m_labelLetters), shared * 11 / 20));
}

void FieldView::reveal(const QModelIndex& index)
{
    setCurrentIndex(index);
    scrollTo(index);
}

void FieldView::highlight()
{
    const auto rangeOf = [](const wire::Node& node) {
        return BytesPanel::ByteRange{node.source, node.offset, node.size};
    };
    std::vector<BytesPanel::ByteRange> faults;
    for (const wire::PlacedProblem& placed : wire::problemsIn(m_model->tree())) {
        if (placed.problem.severity == wire::ProblemLevel::Error)
            faults.push_back(rangeOf(*placed.node));
    }
    const QModelIndex current = currentIndex();
    if (!current.isValid()) {
        const std::vector<wire::Node>& layers = m_model->tree().children;
        m_bytes.highlight({}, layers.empty() ? BytesPanel::ByteRange() : rangeOf(layers.back()), faults);
        return;
    }
    QModelIndex group = current.parent();
    while (group.isValid() && !m_model->nodeAt(group).isGroup())
        group = group.parent();
    m_bytes.highlight(rangeOf(m_model->nodeAt(current)), rangeOf(m_model->nodeAt(group.isValid() ? group : current)),
                      faults);
}

bool FieldView::opensByDefault(const QModelIndex& index) const
{
    const wire::Node& node = m_model->nodeAt(index);
    const std::string_view name = node.field->name;
    if (!node.isGroup() || node.field->traits.shorthand)
        return false;
    const bool inMessage = m_openDepth > 1 || name.starts_with("rtps") || name.starts_with("someip");
    return (name.starts_with("rtps.") && findFirst(node, "value")) || name == "value" || name == "someipsd" ||
           name == "someipsd.entries" || (inMessage && std::ssize(m_model->pathAt(index)) <= m_openDepth);
}

QString FieldView::keyOf(const QModelIndex& index)
{
    const QString label = index.siblingAtColumn(0).data().toString();
    if (index.parent().isValid())
        return keyOf(index.parent()) + u'/' + label;
    // The label of a frame contains its number, but all frames need the same key.
    return label.startsWith("Frame ") ? "Frame" : label;
}

} // namespace reprowire::ui
