#include "ui/details/details_view.h"

#include "core/filter/filter.h"
#include "core/util/text.h"
#include "core/wire/value_text.h"
#include "ui/bytes/bytes_panel.h"
#include "ui/common/eliding.h"
#include "ui/common/text.h"
#include "ui/common/views.h"
#include "ui/document/document.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>

namespace reprowire::ui {

DetailsView::DetailsView(const Document& document, BytesPanel& bytes)
    : FieldView(new FieldModel, bytes, tr("Select a message to see its fields.")),
      m_document(document),
      m_sources(bytes)
{
    setAccessibleName(tr("Details"));
    setItemDelegateForColumn(FieldModel::valueColumn, new ElidingDelegate(ElidingDelegate::Content::Values, this));
    addActionsOnField();
    connect(&document, &Document::selectionChanged, this, &DetailsView::showSelected);
    connect(&document, &Document::advanced, this, [this] {
        if (!m_shown.readsLike(m_document.snapshot()))
            showSelected();
    });
}

void DetailsView::showSelected()
{
    m_shown = m_document.snapshot();
    const std::optional<index::RowId> row = m_document.selected();
    index::Details details = row ? index::RowReader(m_shown).details(*row, true) : index::Details();
    m_sources.setSources(std::move(details.sources));
    setTree(std::move(details.root));
    if (std::exchange(m_shownRow, row) != row && !currentIndex().isValid())
        scrollToContent();
}

void DetailsView::scrollToContent()
{
    constexpr int linesBelow = 5;
    // A broken rule matters most, then the values or the SD entries, and then the last layer.
    const auto rankOf = [this](const QModelIndex& index) {
        const wire::Node& node = fields().nodeAt(index);
        if (fields().isProblem(index))
            return std::ranges::count(node.problems, wire::ProblemLevel::Error, &wire::Problem::severity) > 0 ? 2 : 0;
        return node.field->name == "value" || node.field->name == "someipsd.entries" ? 1 : 0;
    };
    QModelIndex content = fields().index(fields().rowCount() - 1, 0);
    for (const QModelIndex& index : fields().allIndexes()) {
        if (rankOf(index) > rankOf(content) && visualRect(index).isValid())
            content = index;
    }
    const QRect place = visualRect(content);
    if (place.top() < 0 || place.bottom() + linesBelow * place.height() > viewport()->height())
        scrollTo(fields().isProblem(content) ? content.parent() : content, PositionAtTop);
}

void DetailsView::addActionsOnField()
{
    using Use = std::function<void(const wire::Node&)>;
    const auto add = [this](const QString& text, const char* keys, const Use& use) {
        makeAction(this, text, QKeySequence(keys), [this, use] {
            if (currentIndex().isValid())
                use(fields().nodeAt(currentIndex()));
        })->setShortcutContext(Qt::WidgetShortcut);
    };
    const auto separate = [this] { makeAction(this, {}, {}, [] {})->setSeparator(true); };
    const auto filtering = [this](const QString& form, const QString& join) {
        return [this, form, join](const wire::Node& node) {
            Q_EMIT filterRequested(form.arg(toQt(filter::filterFor(node))), join);
        };
    };
    const auto copy = [](std::string_view text) { QGuiApplication::clipboard()->setText(toQt(text)); };

    add(tr("Apply as Filter"), "Ctrl+Shift+F", filtering("%1", {}));
    add(tr("Apply as Filter, Negated"), "", filtering("not (%1)", {}));
    add(tr("Add to the Filter with And"), "", filtering("%1", "and"));
    add(tr("Add to the Filter with And Not"), "", filtering("not (%1)", "and"));
    add(tr("Add to the Filter with Or"), "", filtering("%1", "or"));
    add(tr("Add as Column"), "Ctrl+Shift+I",
        [this](const wire::Node& node) { Q_EMIT columnRequested(toQt(node.field->name)); });
    add(tr("Plot over Time"), "Ctrl+Shift+L", [this](const wire::Node& node) {
        if (const wire::FieldNamePtr field = wire::Registry::find(node.field->name); field && m_shownRow)
            Q_EMIT plotRequested(chart::PlottedField::in(m_shown, field, *m_shownRow));
    });
    QAction* plot = actions().back();
    connect(selectionModel(), &QItemSelectionModel::currentChanged, plot, [this, plot](const QModelIndex& index) {
        const wire::Node* node = index.isValid() ? &fields().nodeAt(index) : nullptr;
        plot->setEnabled(node && !node->isGroup() && !wire::holdsBytes(node->field->type) &&
                         wire::isValueName(node->field->name));
    });
    separate();
    add(tr("Copy Value"), "Ctrl+C", [=](const wire::Node& node) {
        copy(node.isGroup() ? wire::outline(node) : wire::plainText(*node.field, node.value()));
    });
    add(tr("Copy Field Name"), "", [=](const wire::Node& node) { copy(node.field->name); });
    add(tr("Copy Bytes as Hex"), "", [this, copy](const wire::Node&) { copy(toHex(m_sources.highlighted())); });
    separate();
    makeAction(this, tr("Expand All"), {}, [this] { expandAll(); });
    makeAction(this, tr("Collapse All"), {}, [this] { collapseAll(); });
    setContextMenuPolicy(Qt::ActionsContextMenu);
}

} // namespace reprowire::ui
