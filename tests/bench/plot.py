"""A bar chart as SVG."""

from html import escape

WIDTH, LEFT, RIGHT, TOP, ROW = 640, 210, 60, 44, 28


def bar_chart(title: str, bars: list[tuple[str, float]]) -> str:
    scale = (WIDTH - LEFT - RIGHT) / max(value for _, value in bars)
    height = TOP + ROW * len(bars) + 8
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}"'
        ' font-family="sans-serif" font-size="14" fill="#222">',
        '<rect width="100%" height="100%" fill="white"/>',
        f'<text x="12" y="24" font-weight="bold">{escape(title)}</text>',
    ]
    for row, (label, value) in enumerate(bars):
        y = TOP + ROW * row
        color = "#d6456b" if label.startswith("Springberry") else "#9aa3ad"
        parts += [
            f'<text x="{LEFT - 8}" y="{y + 15}" text-anchor="end">{escape(label)}</text>',
            f'<rect x="{LEFT}" y="{y}" width="{value * scale:.1f}" height="20" fill="{color}"/>',
            f'<text x="{LEFT + value * scale + 6:.1f}" y="{y + 15}">{value:.3f}</text>',
        ]
    return "\n".join([*parts, "</svg>\n"])
