#include "ui/export/export.h"

#include <QBuffer>
#include <QPainter>
#include <QSvgRenderer>

namespace reprowire::ui {

report::ReportFormat reportFormatFor(const QString& suffix)
{
    return suffix == "json"  ? report::ReportFormat::Json
           : suffix == "txt" ? report::ReportFormat::Text
                             : report::ReportFormat::Html;
}

Export reportExport(const QString& title, const QString& ending,
                    std::function<std::string(report::ReportFormat, CancelToken&)> write)
{
    return {title,
            ending,
            {QObject::tr("Web page (*.html)"), QObject::tr("Text (*.txt)"), QObject::tr("JSON (*.json)")},
            [write = std::move(write)](const QString& suffix, CancelToken& token) {
                return write(reportFormatFor(suffix), token);
            }};
}

Result<std::string> drawingAs(const QString& suffix, const std::string& svg)
{
    if (suffix != "png")
        return svg;
    QSvgRenderer renderer(QByteArray::fromStdString(svg));
    QImage image(renderer.defaultSize() * 2, QImage::Format_RGB32);
    if (image.isNull())
        return failure("there is not enough memory");
    QPainter painter(&image);
    renderer.render(&painter);
    painter.end();
    QBuffer buffer;
    if (!image.save(&buffer, "PNG"))
        return failure("the picture cannot be encoded as PNG");
    return buffer.data().toStdString();
}

} // namespace reprowire::ui
