#include "client-sample/play/draw/color.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

Color color_rgb(uint32_t rgb)
{
    return (Color){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255};
}

Color color_parse(const char *text, Color fallback)
{
    if (text[0] != '#')
        return fallback;
    size_t digits = strspn(text + 1, "0123456789abcdefABCDEF");
    if (text[1 + digits] != '\0' || (digits != 3 && digits != 6))
        return fallback;
    uint32_t rgb = (uint32_t)strtoul(text + 1, NULL, 16);
    if (digits == 3)
        rgb = ((rgb & 0xf00) << 8 | (rgb & 0xf0) << 4 | (rgb & 0xf)) * 0x11;
    return color_rgb(rgb);
}

static uint8_t blend(uint8_t from, uint8_t to, float share)
{
    share = fminf(fmaxf(share, 0), 1);
    return (uint8_t)((float)from + (float)(to - from) * share + 0.5f);
}

Color color_mix(Color from, Color to, float share)
{
    return (Color){blend(from.r, to.r, share), blend(from.g, to.g, share),
                   blend(from.b, to.b, share), blend(from.a, to.a, share)};
}

Color color_shade(Color color, float amount)
{
    uint8_t level = amount < 0 ? 0 : 255;
    return color_mix(color, (Color){level, level, level, color.a}, fabsf(amount));
}

Color color_fade(Color color, float opacity)
{
    color.a = blend(0, color.a, opacity);
    return color;
}

Color color_multiply(Color a, Color b)
{
    return (Color){(uint8_t)(a.r * b.r / 255), (uint8_t)(a.g * b.g / 255),
                   (uint8_t)(a.b * b.b / 255), (uint8_t)(a.a * b.a / 255)};
}
