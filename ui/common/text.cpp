#include "ui/common/text.h"

#include "core/util/language.h"

#include <QLabel>

namespace reprowire::ui {

QString translatedText(std::string_view english)
{
    return toQt(translated(english));
}

QString sentence(std::string_view message)
{
    QString text = toQt(message);
    if (text.isEmpty())
        return text;
    text[0] = text[0].toUpper();
    // A message of several lines ends with a command to copy, which must not get a full stop.
    return text.contains(u'\n') || text.endsWith(u'?') || text.endsWith(u'.') || text.endsWith(u'？') ||
                   text.endsWith(u'。')
               ? text
               : text + u'.';
}

QString plainTip(const QString& text)
{
    constexpr qsizetype longest = 1000;
    constexpr qsizetype longestUnwrapped = 100;
    if (text.isEmpty())
        return {};
    const QString style = text.size() > longestUnwrapped && !text.contains(u'\n') ? "pre-wrap" : "pre";
    return QString("<p style='white-space:%1'>%2</p>").arg(style, text.left(longest).toHtmlEscaped());
}

QLabel* plainLabel(const QString& text, QWidget* parent)
{
    auto* label = new QLabel(parent);
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    return label;
}

QLabel* summaryLabel(const char* objectName)
{
    QLabel* label = plainLabel();
    label->setObjectName(objectName);
    label->setWordWrap(true);
    label->setMargin(4);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return label;
}

QString plainCaption(QString text)
{
    return text.replace(u'&', "&&");
}

} // namespace reprowire::ui
