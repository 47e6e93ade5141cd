"""Between screen colors (sRGB) and CIELAB.

The survey's chips are given under illuminant C, and a screen's white is D65. Colors are carried
between the two by the Bradford transform, so that the screen's grays are the survey's neutrals.
"""

import numpy as np

from fewwords.core.arrays import Floats

_RGB_TO_XYZ = np.array(
    [[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]]
)
_XYZ_TO_CONES = np.array(
    [[0.8951, 0.2664, -0.1614], [-0.7502, 1.7135, 0.0367], [0.0389, -0.0685, 1.0296]]
)
_D65, _ILLUMINANT_C = _RGB_TO_XYZ.sum(axis=1), np.array([0.98074, 1, 1.18232])
_GAINS = (_XYZ_TO_CONES @ _ILLUMINANT_C) / (_XYZ_TO_CONES @ _D65)
_ADAPTATION = np.linalg.inv(_XYZ_TO_CONES) @ np.diag(_GAINS) @ _XYZ_TO_CONES
# From linear RGB to X, Y and Z as shares of the white's.
_RGB_TO_SHARES = _ADAPTATION @ _RGB_TO_XYZ / _ILLUMINANT_C[:, None]
# Below this, CIELAB's cube root gives way to a straight line.
_KNEE = 6 / 29


def cielab(rgb: Floats) -> Floats:
    """CIELAB under illuminant C, for sRGB (..., 3) from 0 to 1.

    >>> abs(cielab(np.ones(3))).round(6).tolist()
    [100.0, 0.0, 0.0]
    """
    linear = np.where(rgb > 0.04045, ((rgb + 0.055) / 1.055) ** 2.4, rgb / 12.92)
    shares = linear @ _RGB_TO_SHARES.T
    roots = np.where(shares > _KNEE**3, np.cbrt(shares), shares / (3 * _KNEE**2) + 4 / 29)
    x, y, z = np.moveaxis(roots, -1, 0)
    return np.stack([116 * y - 16, 500 * (x - y), 200 * (y - z)], axis=-1)


def srgb(lab: Floats) -> Floats:
    """The inverse of :func:`cielab`. Colors that a screen cannot show are clipped."""
    y = (lab[..., 0] + 16) / 116
    roots = np.stack([y + lab[..., 1] / 500, y, y - lab[..., 2] / 200], axis=-1)
    shares = np.where(roots > _KNEE, roots**3, 3 * _KNEE**2 * (roots - 4 / 29))
    linear = np.clip(shares @ np.linalg.inv(_RGB_TO_SHARES).T, 0, 1)
    return np.where(linear > 0.0031308, 1.055 * linear ** (1 / 2.4) - 0.055, 12.92 * linear)
