#include "ui/compose/message_form.h"

#include "core/compose/format_record.h"
#include "core/compose/framing.h"
#include "core/compose/value_edits.h"
#include "core/peers/typed_value.h"
#include "core/util/text.h"
#include "ui/bytes/bytes_panel.h"
#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/common/views.h"
#include "ui/compose/composition.h"
#include "ui/compose/draft_model.h"
#include "ui/compose/field_dialogs.h"
#include "ui/compose/value_delegate.h"
#include "ui/details/field_view.h"

#include <QCheckBox>
#include <QHeaderView>
#include <QMenu>
#include <QTabBar>
#include <QToolBar>
#include <QToolButton>

namespace reprowire::ui {

namespace {

bool holdsAnyBytes(const wire::Node& node)
{
    return node.field && node.field->type == wire::FieldType::Blob && node.field->width == 0;
}

/// Collects the lists that enclose `current` or stand beside it. Lists inside other list items are left out.
void collectLists(const wire::Node& node, wire::Path& path, const wire::Path& current, std::vector<wire::Path>& lists)
{
    if (compose::takesAdditions(node))
        lists.push_back(path);
    const auto items = std::count_if(node.children.begin(), node.children.end(),
                                     [&](const wire::Node& child) { return child.field == node.item; });
    for (path.push_back(0); path.back() < node.children.size(); ++path.back()) {
        const wire::Node& child = node.children[path.back()];
        const bool onTheWay = current.size() >= path.size() && std::equal(path.begin(), path.end(), current.begin());
        if (child.isGroup() && (onTheWay || child.field != node.item || items == 1))
            collectLists(child, path, current, lists);
    }
    path.pop_back();
}

} // namespace

MessageForm::MessageForm(Composition& composition, const Document& document, BytesPanel& bytes, Subject subject)
    : m_composition(composition),
      m_bytes(bytes),
      m_subject(subject),
      m_parts(new QTabBar),
      m_bitsOnly(new QCheckBox(tr("Only the &bits")))
{
    auto* model = new DraftModel;
    m_fields = new FieldView(
        model, bytes,
        tr("Start with New Step or Paste Hex above,\nor select messages on the Inspect page and press Ctrl+D."));
    m_fields->setAccessibleName(subject == Subject::Value ? tr("Values to edit") : tr("Fields to edit"));
    m_fields->setOpenDepth(subject == Subject::Value ? 7 : 4);
    m_fields->setLabelLetters(42);
    m_fields->setItemDelegate(new ValueDelegate(document, this));
    m_fields->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_fields->setExpandsOnDoubleClick(false);
    m_fields->setContextMenuPolicy(Qt::ActionsContextMenu);
    QHeaderView* header = m_fields->header();
    header->setStretchLastSection(false);
    header->setSectionResizeMode(FieldModel::valueColumn, QHeaderView::Stretch);
    header->resizeSection(DraftModel::stateColumn, widthOfLetters(*this, 20));
    setFocusProxy(m_fields);
    m_parts->addTab(tr("Message"));
    m_parts->addTab(tr("Ethernet, IP and UDP Headers"));
    m_parts->setExpanding(false);
    m_bitsOnly->setToolTip(tr("Normally, changing a flag, a kind or the byte order also changes the fields that depend "
                              "on it.\nWith this option, the rest of the message stays as it is."));
    QToolBar* tools = smallToolBar();
    buildTools(*tools);
    stack(this, {tools, m_parts, m_fields});

    // The connection is queued, because an edit may reset the model while the model's editor is still open.
    connect(
        model, &DraftModel::valueRequested, this,
        [this](const wire::Path& path, const QString& text) { setValue(path, text.toStdString()); },
        Qt::QueuedConnection);
    connect(m_fields, &QTreeView::doubleClicked, this, [this](const QModelIndex& index) {
        if (index.column() != DraftModel::stateColumn)
            editCurrent();
    });
    connect(m_fields, &QTreeView::clicked, this, [this](const QModelIndex& index) {
        if (index.column() == DraftModel::stateColumn && !m_fields->fields().nodeAt(index).isGroup())
            toggleState(m_fields->fields().pathAt(index));
    });
    connect(m_fields->selectionModel(), &QItemSelectionModel::currentChanged, this, &MessageForm::enableTools);
    connect(&bytes, &BytesPanel::edited, this, [this](const Bytes& changed) {
        if (const Result<compose::Draft> decoded = withBytes(draft(), changed))
            apply(tr("Edit Bytes"), {*decoded, {}});
        else
            Q_EMIT m_composition.refused(sentence(decoded.error()));
    });
    connect(m_parts, &QTabBar::currentChanged, this, &MessageForm::display);
    connect(&composition, &Composition::changed, this, &MessageForm::display);
    connect(&composition, &Composition::selected, this, &MessageForm::display);
    display();
}

void MessageForm::buildTools(QToolBar& tools)
{
    const auto add = [&](const QString& text, const char* image, const char* keys, const std::function<void()>& run) {
        return addTool(tools, m_fields, text, image, QKeySequence(keys), run);
    };
    const auto onItem = [&](const QString& text, const char* image, const char* keys,
                            const std::function<compose::Placed(const wire::Path&)>& edit) {
        m_onItem.append(add(text, image, keys, [this, text, edit] {
            if (const std::optional<wire::Path> item = currentItem())
                apply(text, edit(*item));
        }));
    };
    QAction* edit = makeAction(m_fields, tr("Edit Value"), {}, [this] { editCurrent(); });
    edit->setShortcuts({Qt::Key_F2, Qt::Key_Return});
    edit->setShortcutContext(Qt::WidgetShortcut);
    auto* additions = new QMenu(this);
    connect(additions, &QMenu::aboutToShow, this, [this, additions] { fillAddMenu(*additions); });
    m_add = add(tr("Add"), "add", "Ins", [this, additions] { additions->popup(m_fields->mapToGlobal(QPoint())); });
    m_add->setMenu(additions);
    auto* button = static_cast<QToolButton*>(tools.widgetForAction(m_add));
    button->setPopupMode(QToolButton::InstantPopup);
    onItem(tr("Duplicate"), "duplicate", "Ctrl+D",
           [this](const wire::Path& item) { return withDuplicate(draft(), item); });
    onItem(tr("Remove"), "close", "Del", [this](const wire::Path& item) { return withoutItem(draft(), item); });
    onItem(tr("Move Up"), "up", "Alt+Up", [this](const wire::Path& item) { return withMoved(draft(), item, false); });
    onItem(tr("Move Down"), "down", "Alt+Down",
           [this](const wire::Path& item) { return withMoved(draft(), item, true); });
    tools.addSeparator();
    m_vary = add(tr("Vary…"), "vary", "Ctrl+K", [this] {
        if (const std::optional<compose::Draft> varied =
                askVariation(draft(), currentPath(), m_composition.scenario().variables, this))
            apply(tr("Vary"), {*varied, currentPath()});
    });
    m_fill = add(tr("Fill…"), "edit", "Ctrl+B", [this] { editBytes(); });
    m_reset = add(tr("Reset"), "reset", "Ctrl+R", [this] {
        apply(tr("Reset"), {withReset(draft(), currentPath()), currentPath()});
    });
    for (QAction* named : {m_add, m_vary, m_fill, m_reset})
        static_cast<QToolButton*>(tools.widgetForAction(named))->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    tools.addSeparator();
    tools.addWidget(m_bitsOnly)->setVisible(m_subject == Subject::Message);
}

void MessageForm::fillAddMenu(QMenu& menu)
{
    qDeleteAll(menu.findChildren<QMenu*>(QString(), Qt::FindDirectChildrenOnly));
    menu.clear();
    const wire::Node tree = draft().tree();
    const wire::Path current = currentPath();
    std::vector<wire::Path> lists;
    wire::Path start;
    collectLists(tree, start, current, lists);
    const wire::Path shown = m_fields->fields().pathAt(m_fields->rootIndex());
    for (const wire::Path& list : lists) {
        if (list.size() < shown.size() || !std::equal(shown.begin(), shown.end(), list.begin()))
            continue;
        const bool inside = current.size() > list.size() && std::equal(list.begin(), list.end(), current.begin());
        const std::optional<std::size_t> after = inside ? std::optional(current[list.size()]) : std::nullopt;
        const wire::Node& group = tree.at(list);
        const std::vector<compose::Addition> additions = additionsTo(draft(), list);
        const QString title =
            list.empty() ? tr("Message in this datagram")
            : group.field->traits.role == wire::Role::Struct && additions.size() > 1
                ? tr("Member of %1").arg(toQt(group.label()))
                : tr("%1 in %2")
                      .arg(group.item ? toQt(group.item->label) : toQt(additions.front().name), toQt(group.label()));
        QMenu* kinds = additions.size() > 1 ? menu.addMenu(title) : &menu;
        kinds->setStyleSheet("QMenu { menu-scrollable: 1; }");
        for (const compose::Addition& addition : additions) {
            kinds->addAction(kinds == &menu ? title : toQt(addition.name), this, [this, list, after, addition] {
                apply(tr("Add %1").arg(toQt(addition.name)), withItem(draft(), list, addition.item, after));
            });
        }
    }
}

bool MessageForm::showsHeaders() const
{
    return m_parts->currentIndex() == 1 && m_composition.link() &&
           m_composition.link()->kind == compose::Link::Kind::Raw;
}

const compose::Draft& MessageForm::draft() const
{
    if (m_value)
        return *m_value;
    return showsHeaders() ? m_composition.link()->headers : m_composition.step()->message;
}

wire::Path MessageForm::currentPath() const
{
    return m_fields->fields().pathAt(m_fields->currentIndex());
}

std::optional<wire::Path> MessageForm::currentItem() const
{
    const std::size_t hidden = m_fields->fields().pathAt(m_fields->rootIndex()).size();
    for (wire::Path path = currentPath(); path.size() > hidden; path.pop_back()) {
        if (compose::isItem(m_fields->fields().tree(), path))
            return path;
    }
    return std::nullopt;
}

void MessageForm::displayValue()
{
    m_parts->hide();
    m_value =
        m_composition.step() ? peers::draftOfValue(m_composition.scenario(), m_composition.current()) : std::nullopt;
    m_fields->setTree(m_value ? m_value->tree() : wire::Node());
    const std::vector<wire::Path> values = findAll(m_fields->fields().tree(), "value");
    m_fields->setRootIndex(values.empty() ? QModelIndex() : m_fields->fields().indexOfPath(values.front()));
    // Lengths and padding follow from the values, and a peer computes them for each reader.
    for (const QModelIndex& index : m_fields->fields().allIndexes()) {
        const bool isValue = m_fields->fields().nodeAt(index).field->traits.role != wire::Role::None;
        if (const QModelIndex above = index.parent();
            above.isValid() && m_fields->fields().nodeAt(above).field->traits.role != wire::Role::None)
            m_fields->setRowHidden(index.row(), above, !isValue);
        constexpr std::size_t longestOpenList = 12;
        if (isValue)
            m_fields->setExpanded(index, index == m_fields->rootIndex() ||
                                             m_fields->fields().nodeAt(index).children.size() <= longestOpenList);
    }
    enableTools();
}

void MessageForm::display()
{
    if (m_subject == Subject::Value)
        return displayValue();
    const compose::Step* step = m_composition.step();
    m_parts->setVisible(m_composition.link() && m_composition.link()->kind == compose::Link::Kind::Raw);
    const compose::Draft shown = !step            ? compose::Draft()
                                 : showsHeaders() ? carrying(draft(), step->message.bytes())
                                                  : draft();
    const std::optional<std::size_t> place = step ? std::optional(m_composition.current()) : std::nullopt;
    if (std::exchange(m_shown, place) != place || m_composition.history().count() == 0)
        m_original = step ? step->message.bytes() : Bytes();
    wire::Node tree = step ? shown.tree() : wire::Node();
    if (showsHeaders())
        tree.children.pop_back();
    m_bytes.setSources({{"Message", shown.bytes()}}, showsHeaders() ? Bytes() : m_original);
    m_bytes.setEditable(step && !showsHeaders());
    m_fields->setTree(std::move(tree));
    enableTools();
}

void MessageForm::enableTools()
{
    const wire::Node& node = m_fields->fields().nodeAt(m_fields->currentIndex());
    const wire::Node& tree = m_fields->fields().tree();
    m_add->setEnabled(m_composition.step() && compose::recordOf(draft().format()).protocol != index::Protocol::Other);
    for (QAction* action : m_onItem)
        action->setEnabled(currentItem().has_value());
    m_vary->setEnabled(!node.isGroup() && !node.generated);
    m_fill->setEnabled(holdsAnyBytes(node));
    m_reset->setEnabled(DraftModel::canReset(tree.at(compose::leafPathOf(tree, currentPath()))));
}

void MessageForm::apply(const QString& text, const compose::Placed& edited)
{
    if (m_value) {
        const Result<yaml::Item> settings =
            peers::withValueOf(m_composition.step()->settings, edited.draft, m_composition.scenario().variables);
        if (settings)
            m_composition.changeStep(text, [&](compose::Step& step) { step.settings = *settings; });
        else
            Q_EMIT m_composition.refused(sentence(settings.error()));
    } else if (showsHeaders())
        m_composition.changeLink(text, [&](compose::Link& link) { link.headers = edited.draft; });
    else
        m_composition.changeStep(text, [&](compose::Step& step) { step.message = edited.draft; });
    m_fields->selectPath(edited.path);
}

void MessageForm::setValue(const wire::Path& path, const std::string& text)
{
    // The user may have selected another message before this queued edit arrived.
    if (!m_fields->fields().indexOfPath(path).isValid())
        return;
    const QString label = toQt(m_fields->fields().tree().at(path).label());
    const wire::Path current = currentPath();
    if (const Result<compose::Draft> edited = withValue(
            draft(), path, text, m_bitsOnly->isChecked() ? compose::Effect::BitsOnly : compose::Effect::Reshape))
        apply(tr("Change %1").arg(label), {*edited, current});
    else
        Q_EMIT m_composition.refused(tr("%1 is unchanged: %2.").arg(label, toQt(edited.error()).left(500)));
}

void MessageForm::editCurrent()
{
    constexpr std::size_t mostInALine = 64;
    const QModelIndex index = m_fields->currentIndex().siblingAtColumn(FieldModel::valueColumn);
    const wire::Node& node = m_fields->fields().nodeAt(index);
    if (holdsAnyBytes(node) && node.bytes.size() > mostInALine)
        editBytes();
    else if (index.flags().testFlag(Qt::ItemIsUserCheckable))
        setValue(currentPath(), node.bits ? "0" : "1");
    else if (index.flags().testFlag(Qt::ItemIsEditable))
        m_fields->edit(index);
    else
        m_fields->setExpanded(index.siblingAtColumn(0), !m_fields->isExpanded(index.siblingAtColumn(0)));
}

void MessageForm::editBytes()
{
    const wire::Path path = currentPath();
    if (const std::optional<Bytes> bytes = askBytes(m_fields->fields().tree().at(path), this))
        setValue(path, toHex(*bytes));
}

void MessageForm::toggleState(const wire::Path& path)
{
    const wire::Node& node = m_fields->fields().tree().at(path);
    if (DraftModel::canReset(node))
        apply(tr("Reset %1").arg(toQt(node.label())), {withReset(draft(), path), path});
    else if (node.field->traits.derived != wire::Derived::No)
        apply(tr("Pin %1").arg(toQt(node.label())), {withPin(draft(), path), path});
}

} // namespace reprowire::ui
