"""WCAG 2's measure of contrast, and what its level AA asks for."""

TEXT, LARGE_OR_GRAPHIC = 4.5, 3


def contrast(one, other):
    """Of two colours, each as red, green and blue out of 255."""
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour):
    shares = (channel / 255 for channel in colour)
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
