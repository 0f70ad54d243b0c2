#include "ui/compose/bound_line.h"

#include "ui/common/text.h"
#include "ui/compose/composition.h"

#include <QBoxLayout>
#include <QLabel>

namespace reprowire::ui {

BoundLine::BoundLine(Composition& composition, QBoxLayout& row, const Appearance& appearance, Get get, const Set& set)
    : m_composition(composition), m_get(std::move(get)), m_label(plainLabel(appearance.label))
{
    setAccessibleName(appearance.name);
    setToolTip(appearance.name);
    setPlaceholderText(appearance.placeholder);
    if (appearance.width > 0)
        setFixedWidth(fontMetrics().horizontalAdvance(u'0') * appearance.width + 12);
    row.addWidget(m_label);
    row.addWidget(this, appearance.width > 0 ? 0 : 1);
    connect(this, &QLineEdit::editingFinished, this, [this, set] {
        const std::string typed = text().trimmed().toStdString();
        if (!m_composition.step() || !isModified() || typed == m_get())
            return;
        const Result<> taken = set(typed);
        refresh();
        if (!taken)
            Q_EMIT m_composition.refused(tr("%1 is unchanged: %2.").arg(accessibleName(), toQt(taken.error())));
    });
    connect(&composition, &Composition::typingEnds, this, &QLineEdit::editingFinished);
    connect(&composition, &Composition::changed, this, &BoundLine::refresh);
    connect(&composition, &Composition::selected, this, &BoundLine::refresh);
    refresh();
}

void BoundLine::setShown(bool visible)
{
    m_label->setVisible(visible);
    setVisible(visible);
}

void BoundLine::refresh()
{
    setEnabled(m_composition.step() != nullptr);
    setText(m_composition.step() ? toQt(m_get()) : QString());
    setCursorPosition(0);
}

} // namespace reprowire::ui
