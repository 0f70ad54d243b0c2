#include "ui/export/export.h"

#include <QBuffer>
#include <QPainter>
#include <QSvgRenderer>

namespace reprowire::ui {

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
