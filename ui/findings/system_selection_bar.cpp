#include "ui/findings/system_selection_bar.h"

#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/common/views.h"
#include "ui/document/document.h"
#include "ui/messages/message_model.h"

#include <QLabel>

namespace reprowire::ui {

SystemSelectionBar::SystemSelectionBar(Document& document, MessageModel& messages, QWidget* page)
    : m_document(document),
      m_messages(messages),
      m_title(plainLabel()),
      m_previous(makeAction(page, tr("Previous E&vidence"), QKeySequence("Shift+F8"), [this] { step(true); })),
      m_next(makeAction(page, tr("Next &Evidence"), QKeySequence("F8"), [this] { step(false); })),
      m_onlyEvidence(new QAction(tr("Only Evidence"), this)),
      m_clear(makeAction(page, tr("Show &Everything"), QKeySequence("Ctrl+Shift+A"), [this] {
          m_document.setSystemSelection({});
          m_document.setPeriod({});
      }))
{
    setIconSize({14, 14});
    m_title->setObjectName("focus");
    m_title->setIndent(4);
    m_title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QSizePolicy policy = m_title->sizePolicy();
    policy.setHorizontalStretch(1);
    m_title->setSizePolicy(policy);
    m_onlyEvidence->setCheckable(true);
    m_previous->setIcon(icon("up"));
    m_next->setIcon(icon("down"));
    m_clear->setIcon(icon("close"));
    addWidget(m_title);
    addActions({m_onlyEvidence, m_previous, m_next, m_clear});
    connect(m_onlyEvidence, &QAction::triggered, this, [this](bool only) {
        session::SystemSelection selection = m_document.systemSelection();
        selection.onlyEvidence = only;
        m_document.setSystemSelection(std::move(selection));
    });
    connect(&document, &Document::systemSelectionChanged, this, [this] { refresh(true); });
    connect(&document, &Document::analysed, this, [this] { refresh(false); });
    connect(&document, &Document::periodChanged, this, [this] { refresh(false); });
    refresh(false);
}

void SystemSelectionBar::setNarrows(bool narrows)
{
    m_narrows = narrows;
    refresh(false);
}

void SystemSelectionBar::refresh(bool selectionChanged)
{
    const session::SystemSelection& selection = m_document.systemSelection();
    const analysis::AnalysisResult& analysisResult = *m_document.analysisResult();
    session::Query query = m_messages.query();
    const session::Scope before = std::exchange(query.scope, selection.scopeIn(analysisResult));
    const bool isTooLarge = m_narrows && query.scope.isTooLarge;
    const bool hasEvidence = !query.scope.evidence.empty();
    // A later analysis may know more topics or endpoints of the same selection.
    const auto filterOf = [](const session::Scope& scope) {
        return scope.filter ? scope.filter->text() : std::string();
    };
    if (selectionChanged || before.evidence != query.scope.evidence || filterOf(before) != filterOf(query.scope))
        m_messages.setQuery(std::move(query));
    QStringList parts;
    if (const std::optional<analysis::Period>& period = m_document.period())
        parts.append(
            tr("From %1 to %2")
                .arg(toQt(analysisResult.names().time(period->begin)), toQt(analysisResult.names().time(period->end))));
    if (isTooLarge)
        parts.append(tr("The selection is too large for a filter, so it hides no message"));
    if (!selection.isEmpty())
        parts.append((m_narrows && !isTooLarge ? tr("Only %1") : tr("Selected: %1"))
                         .arg(toQt(selection.titleIn(analysisResult))));
    m_title->setText(parts.join(". "));
    m_title->setToolTip(plainTip(m_title->text()));
    m_onlyEvidence->setChecked(selection.onlyEvidence);
    m_onlyEvidence->setVisible(hasEvidence && !selection.nodesIn(analysisResult).empty());
    m_previous->setVisible(hasEvidence);
    m_next->setVisible(hasEvidence);
    m_clear->setEnabled(!parts.isEmpty());
    setVisible(!parts.isEmpty());
}

void SystemSelectionBar::step(bool backwards)
{
    const session::Rows& rows = m_messages.query().scope.evidence;
    if (rows.empty())
        return;
    const index::RowId from = m_document.selected().value_or(0);
    const auto next =
        backwards ? std::lower_bound(rows.begin(), rows.end(), from) : std::upper_bound(rows.begin(), rows.end(), from);
    if (backwards)
        m_document.select(next == rows.begin() ? rows.back() : next[-1]);
    else
        m_document.select(next == rows.end() ? rows.front() : *next);
}

} // namespace reprowire::ui
