"""Telling whether a figure's panels show anything."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure


def plotted(axes: Axes) -> int:
    """How many points, shapes, cells and labels a panel holds. Reference lines do not count."""
    curves = [line for line in axes.lines if line.get_transform() is axes.transData]
    count = sum(np.isfinite(line.get_xydata()).all(axis=1).sum() for line in curves)
    for shapes in axes.collections:
        if (values := shapes.get_array()) is not None:
            count += np.ma.count(values)
        elif any(np.isfinite(path.vertices).any() for path in shapes.get_paths()):
            count += max(len(shapes.get_paths()), 1) * len(np.asarray(shapes.get_offsets()))
    count += sum(int(np.prod(image.get_size())) for image in axes.images)
    count += sum(patch.get_data_transform() is axes.transData for patch in axes.patches)
    return int(count) + len(axes.texts) + len(axes.tables)


def empty_panels(figure: Figure) -> list[str]:
    """The title, or else the number, of each panel that has axes and nothing on them."""
    if not any(map(plotted, figure.axes)):
        return ["all"]
    return [
        axes.get_title() or str(number)
        for number, axes in enumerate(figure.axes, start=1)
        if axes.axison and axes.get_visible() and not plotted(axes)
    ]
