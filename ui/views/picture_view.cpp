#include "ui/views/picture_view.h"

#include "ui/common/text.h"
#include "ui/common/views.h"

#include <QBuffer>
#include <QImageReader>
#include <QPainter>

namespace reprowire::ui {

Picture Picture::of(const Result<views::RosImage>& image)
{
    if (!image)
        return {{}, sentence(image.error())};
    if (image->width > 0) {
        const QImage borrowed(image->bytes.data(), static_cast<int>(image->width), static_cast<int>(image->height),
                              qsizetype{3} * image->width, QImage::Format_RGB888);
        return {borrowed.convertToFormat(QImage::Format_RGB32), toQt(image->caption)};
    }
    QByteArray file(asText(image->bytes).data(), std::ssize(image->bytes));
    QBuffer buffer(&file);
    // The bytes come from the network, so only the two formats that ROS 2 uses are decoded.
    QImageReader reader(&buffer, file.startsWith("\x89PNG") ? "png" : "jpeg");
    reader.setAutoDetectImageFormat(false);
    const QSize size = reader.size();
    constexpr int largest = views::RosImage::largestSide;
    if (std::max(size.width(), size.height()) > largest)
        reader.setScaledSize(size.scaled(largest, largest, Qt::KeepAspectRatio));
    const QImage decoded = reader.read();
    if (decoded.isNull())
        return {{}, PictureView::tr("The image (%1) is not a readable JPEG or PNG.").arg(toQt(image->caption))};
    return {decoded, QString("%1 × %2, ").arg(size.width()).arg(size.height()) + toQt(image->caption)};
}

PictureView::PictureView()
{
    setAccessibleName(tr("Picture"));
    setMinimumWidth(120);
    hide();
}

void PictureView::setPicture(const std::optional<Picture>& picture)
{
    m_picture = picture.value_or(Picture());
    setVisible(picture.has_value());
    update();
}

void PictureView::paintEvent(QPaintEvent* /*event*/)
{
    if (m_picture.image.isNull())
        return paintPlaceholder(this, m_picture.caption);
    QPainter painter(this);
    const QRect room = rect().adjusted(4, 4, -4, -fontMetrics().height() - 6);
    QRect place({}, m_picture.image.size().scaled(room.size(), Qt::KeepAspectRatio));
    place.moveCenter(room.center());
    painter.setRenderHint(QPainter::SmoothPixmapTransform, place.width() < m_picture.image.width());
    painter.drawImage(place, m_picture.image);
    painter.drawText(rect().adjusted(0, 0, 0, -2), Qt::AlignHCenter | Qt::AlignBottom, m_picture.caption);
}

} // namespace reprowire::ui
