#include "ui/bytes/bytes_panel.h"

#include "core/util/text.h"
#include "ui/bytes/hex_view.h"
#include "ui/common/text.h"
#include "ui/common/views.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QTabBar>

namespace reprowire::ui {

BytesPanel::BytesPanel(QWidget* parent) : QWidget(parent), m_tabs(new QTabBar), m_view(new HexView)
{
    m_tabs->setAutoHide(true);
    m_tabs->setShape(QTabBar::RoundedSouth);
    m_tabs->setExpanding(false);
    stack(this, {m_view, m_tabs});

    const auto copy = [](std::string_view text) { QGuiApplication::clipboard()->setText(toQt(text)); };
    makeAction(m_view, tr("Copy the Field as Hex"), QKeySequence::Copy, [this, copy] {
        copy(toHex(highlighted()));
    })->setShortcutContext(Qt::WidgetShortcut);
    makeAction(m_view, tr("Copy All as Hex"), {}, [this, copy] { copy(toHex(m_view->bytes())); });
    makeAction(m_view, tr("Copy All as a Hex Dump"), {}, [this, copy] { copy(hexDump(m_view->bytes())); });
    m_view->setContextMenuPolicy(Qt::ActionsContextMenu);

    connect(m_view, &HexView::edited, this, &BytesPanel::edited);
    connect(m_tabs, &QTabBar::currentChanged, this, &BytesPanel::showCurrent);
    connect(m_view, &HexView::byteChosen, this,
            [this](std::size_t offset) { Q_EMIT byteChosen(static_cast<u8>(m_tabs->currentIndex()), offset); });
}

void BytesPanel::setSources(std::vector<index::Details::ByteSource> sources, Bytes baseline)
{
    const QSignalBlocker quiet(m_tabs);
    m_sources = std::move(sources);
    m_baseline = std::move(baseline);
    m_field = m_group = {};
    m_faults.clear();
    while (m_tabs->count() > 0)
        m_tabs->removeTab(0);
    for (const index::Details::ByteSource& source : m_sources)
        m_tabs->addTab(toQt(source.title));
    showCurrent();
}

void BytesPanel::highlight(ByteRange field, ByteRange group, std::vector<ByteRange> faults)
{
    const QSignalBlocker quiet(m_tabs);
    m_field = field;
    m_group = group;
    m_faults = std::move(faults);
    m_tabs->setCurrentIndex(group.source);
    showCurrent();
}

void BytesPanel::setEditable(bool editable)
{
    m_view->setEditable(editable);
}

ByteView BytesPanel::highlighted() const
{
    return m_field.source < m_sources.size() ? clip(m_sources[m_field.source].bytes, m_field.offset, m_field.size)
                                             : ByteView();
}

void BytesPanel::showCurrent()
{
    const int current = m_tabs->currentIndex();
    const auto here = [&](ByteRange range) {
        return range.source == current ? HexView::Span{range.offset, range.size} : HexView::Span();
    };
    HexView::Marks marks{here(m_field), here(m_group)};
    std::transform(m_faults.begin(), m_faults.end(), std::back_inserter(marks.faults), here);
    m_view->setBytes(current < 0 ? ByteView() : m_sources[static_cast<std::size_t>(current)].bytes, m_baseline);
    m_view->setMarks(std::move(marks));
}

} // namespace reprowire::ui
