#include "ui/findings/findings_model.h"

#include "ui/common/severity.h"
#include "ui/common/text.h"

namespace reprowire::ui {

void FindingsModel::setAnalysisResult(std::shared_ptr<const analysis::AnalysisResult> analysisResult)
{
    const bool sameCount = analysisResult->findings.size() == findings().size();
    if (!sameCount)
        beginResetModel();
    m_analysisResult = std::move(analysisResult);
    m_tops.clear();
    for (const analysis::Finding& finding : findings())
        m_tops.push_back(finding.isFolded() ? m_tops.back() : m_tops.size());
    if (!sameCount)
        endResetModel();
    else if (rowCount() > 0)
        Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, 1));
}

bool FindingsModel::isHidden(int row) const
{
    return findings()[static_cast<std::size_t>(row)].isFolded() && !isUnfolded(row);
}

void FindingsModel::setUnfolded(int row, bool unfolded)
{
    if (unfolded)
        m_unfolded.insert(topOf(row).key);
    else
        m_unfolded.erase(topOf(row).key);
    Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, 1));
}

QVariant FindingsModel::data(const QModelIndex& cell, int role) const
{
    if (!cell.isValid() || cell.column() == buttonColumn)
        return {};
    const analysis::Finding& finding = findings()[static_cast<std::size_t>(cell.row())];
    const bool isTitle = cell.column() == 0;
    switch (role) {
    case Qt::DisplayRole:
        if (finding.isFolded() || finding.consequences + finding.repeats == 0)
            return toQt(isTitle ? finding.title() : m_analysisResult->textOf(finding));
        if (isTitle)
            return toQt(finding.title() + (isUnfolded(cell.row()) ? " ▾" : " ▸"));
        return toQt(m_analysisResult->textOf(finding) + ' ' + m_analysisResult->foldedUnder(finding));
    case Qt::DecorationRole: return isTitle ? iconOf(toneOf(finding.severity)) : QVariant();
    case Qt::ForegroundRole: return isTitle ? colorOf(toneOf(finding.severity)) : QVariant();
    case Qt::ToolTipRole:
        return plainTip(isTitle ? translatedText(severityName(finding.severity)) + ", " + toQt(finding.rule->id)
                                : translatedText(finding.rule->advice));
    default: return {};
    }
}

} // namespace reprowire::ui
