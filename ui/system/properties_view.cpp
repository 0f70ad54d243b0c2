#include "ui/system/properties_view.h"

#include "core/analysis/dds/policies.h"
#include "core/report/tables.h"
#include "ui/common/severity.h"
#include "ui/common/text.h"
#include "ui/common/views.h"
#include "ui/document/document.h"
#include "ui/help/help_window.h"

#include <QEvent>
#include <QScrollBar>

namespace reprowire::ui {

namespace {

QString html(std::string_view text)
{
    return toQt(text).toHtmlEscaped();
}

QString pageOf(const analysis::Finding& finding)
{
    return QString("<p><b style='color:%1'>%2</b><br>%3 <a href='manual:%4'>%5</a></p>")
        .arg(colorOf(toneOf(finding.severity)).name(), html(translated(finding.rule->title)),
             html(translated(finding.rule->advice)), html(finding.rule->id), PropertiesView::tr("Manual"));
}

QString pageOf(const analysis::SystemNode& node, const analysis::DisplayNames& names)
{
    const QString naming =
        node.nameable.empty() ? QString() : QString(" &nbsp;<a href='name:'>%1</a>").arg(PropertiesView::tr("Name…"));
    const QString qos = toQt(report::qosTable(node.record, true));
    const QString table = toQt(report::propertiesTable(node.record, names));
    const std::vector<analysis::QosRow> policies = analysis::qosTableOf(node.record);
    const bool qosFirst = !policies.empty() && policies.front().fails;
    return QString("<p><b>%1</b>%2</p>%3%4")
        .arg(html(node.title), naming, qosFirst ? qos : table, qosFirst ? table : qos);
}

} // namespace

PropertiesView::PropertiesView(const Document& document) : m_document(document)
{
    setAccessibleName(tr("Properties"));
    setFrameShape(NoFrame);
    setOpenLinks(false);
    connect(this, &QTextBrowser::anchorClicked, this, &PropertiesView::follow);
    connect(&document, &Document::analysed, this, &PropertiesView::refresh);
    connect(&document, &Document::systemSelectionChanged, this, [this] {
        verticalScrollBar()->setValue(0);
        refresh();
    });
}

void PropertiesView::paintEvent(QPaintEvent* event)
{
    QTextBrowser::paintEvent(event);
    if (document()->isEmpty())
        paintPlaceholder(viewport(),
                         tr("Select a finding, or something in the System view, to see its figures and QoS."));
}

void PropertiesView::changeEvent(QEvent* event)
{
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        m_shown.clear();
        refresh();
    }
}

void PropertiesView::refresh()
{
    constexpr std::size_t mostNodes = 8;
    const analysis::AnalysisResult& analysisResult = *m_document.analysisResult();
    QString page;
    if (const analysis::Finding* finding = analysisResult.finding(m_document.systemSelection().finding))
        page += pageOf(*finding);
    const std::vector<const analysis::SystemNode*> nodes = m_document.systemSelection().nodesIn(analysisResult);
    if (!nodes.empty())
        page += QString("<p><a href='explain:'>%1</a></p>").arg(tr("Why does it not arrive?"));
    for (const analysis::SystemNode* node : std::span(nodes).first(std::min(nodes.size(), mostNodes)))
        page += pageOf(*node, analysisResult.names());
    if (page == m_shown)
        return;
    m_shown = page;
    const int scrolled = verticalScrollBar()->value();
    document()->setDefaultStyleSheet(
        QString("p { margin: 4px 2px } table { margin-bottom: 6px } td, th { padding-right: 6px } a { color: %1 }"
                ".label, .default { color: %2 } .fails { background-color: %3; color: %4 }")
            .arg(colorOf(Tone::Accent).name(), colorOf(Tone::Muted).name(), tintOf(Tone::Error).name(),
                 colorOf(Tone::Error).name()));
    setHtml(page);
    verticalScrollBar()->setValue(scrolled);
}

void PropertiesView::follow(const QUrl& link)
{
    if (link.scheme() == "manual")
        showHelp(this, "findings", link.path());
    else if (link.scheme() == "explain")
        Q_EMIT explanationRequested();
    else
        Q_EMIT namingRequested();
}

} // namespace reprowire::ui
